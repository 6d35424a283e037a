// Joins the page and the WebAssembly modules into one file: node bundle.js BUILD_FOLDER PAGE
import {mkdirSync, readFileSync, writeFileSync} from "node:fs";
import {dirname, resolve} from "node:path";
import {fileURLToPath} from "node:url";
import {gzipSync} from "node:zlib";
import {buildSync} from "esbuild";

const [buildFolder, page] = process.argv.slice(2);
const source = fileURLToPath(new URL("page", import.meta.url));

/**
 * @param {string} entry
 * @param {Record<string, string>} [define]
 * @returns {string}
 */
function bundled(entry, define = {}) {
  return buildSync({
    entryPoints: [resolve(source, entry)],
    // The modules have the same imports and exports, so one loader serves both.
    alias: {"zeno-loader": resolve(buildFolder, "bin/strict.cjs")},
    target: ["chrome111", "firefox113", "safari16.4"],
    bundle: true,
    minify: true,
    write: false,
    define,
  }).outputFiles[0].text;
}

/** @param {string} name */
function packed(name) {
  return gzipSync(readFileSync(resolve(buildFolder, `bin/${name}.wasm`))).toString("base64");
}

const script = bundled("main.ts", {
  packedModules: JSON.stringify({strict: packed("strict"), relaxed: packed("relaxed")}),
  workerSource: JSON.stringify(bundled("worker.ts")),
  notices: JSON.stringify(readFileSync(resolve(buildFolder, "NOTICES.txt"), "utf8")),
});
const html = readFileSync(resolve(source, "index.html"), "utf8")
  .replace('<link rel="stylesheet" href="page.css">', () => `<style>${bundled("page.css")}</style>`)
  .replace('<script src="main.ts"></script>', () => `<script>${script}</script>`);
mkdirSync(dirname(page), {recursive: true});
writeFileSync(page, html);
console.log(`Wrote ${page}: ${(Buffer.byteLength(html) / 1e6).toFixed(1)} MB`);
