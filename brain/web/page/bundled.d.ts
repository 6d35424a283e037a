// What ../bundle.js provides.

/** Gzipped, in base 64. */
declare const packedModules: {strict: string; relaxed: string};
declare const workerSource: string;
declare const notices: string;

declare module "zeno-loader" {
  export interface Zeno {
    HEAPU8: Uint8Array;
    UTF8ToString(address: number): string;
    _malloc(size: number): number;
    _free(address: number): void;
    _zeno_answer: (request: number, requestSize: number, file: number, fileSize: number) => number;
  }
  export default function load(hooks: {
    instantiateWasm(imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void): void;
    onProgress(done: number, total: number): void;
  }): Promise<Zeno>;
}
