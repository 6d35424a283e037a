import js from "@eslint/js";
import {defineConfig} from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig({ignores: ["build*/", "eslint.config.js"]}, {
  files: ["**/*.js", "**/*.ts"],
  extends: [js.configs.recommended, typescript.configs.strictTypeChecked],
  languageOptions: {parserOptions: {project: true, tsconfigRootDir: import.meta.dirname}},
  rules: {
    "curly": ["error", "multi-line"],
    "eqeqeq": "error",
    "max-len": ["error", {code: 100}],
    "no-undef": "off", // tsc knows the browser's names.
    "@typescript-eslint/no-confusing-void-expression": ["error", {ignoreArrowShorthand: true}],
    "@typescript-eslint/restrict-template-expressions": ["error", {allowNumber: true}],
  },
});
