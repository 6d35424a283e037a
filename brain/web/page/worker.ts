import {type YieldingInstance, instantiate, instantiateYielding} from "./instance.ts";

export interface ToWorker {
  module: WebAssembly.Module;
  yields: boolean;
  request: string;
  file?: Blob;
}
export type FromWorker = {answer: string} | {crash: string} | {done: number; total: number};

const reply = (message: FromWorker) => postMessage(message);
let instance: YieldingInstance | undefined;

async function answer({module, yields, request, file}: ToWorker): Promise<string> {
  const make = yields ? instantiateYielding : instantiate;
  instance ??= await make(module, (done, total) => reply({done, total}));
  return instance(request, file && new Uint8Array(await file.arrayBuffer()));
}

addEventListener("message", ({data}: MessageEvent<ToWorker>) => {
  answer(data).then(
    (text) => reply({answer: text}), (error: unknown) => reply({crash: String(error)}));
});
