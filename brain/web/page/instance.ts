import load, {type Zeno} from "zeno-loader";

export type Progress = (done: number, total: number) => void;
/** From a request to its answer, both as JSON. */
export type Instance = (request: string, file?: Uint8Array) => string;
export type YieldingInstance = (request: string, file?: Uint8Array) => Promise<string> | string;

const yieldIntervalMs = 50;

function loaded(
  module: WebAssembly.Module, onProgress: Progress, adapt?: (imports: WebAssembly.Imports) => void,
): Promise<Zeno> {
  return new Promise((resolve, reject) => {
    load({
      instantiateWasm: (imports, done) => {
        adapt?.(imports);
        WebAssembly.instantiate(module, imports).then(done, reject);
      },
      onProgress,
    }).then(resolve, reject);
  });
}

/** The arguments of `zeno_answer`, of which the first is to be freed. */
function copiedIn(
  zeno: Zeno, request: string, file: Uint8Array = new Uint8Array(),
): Parameters<Zeno["_zeno_answer"]> {
  const text = new TextEncoder().encode(request);
  const address = zeno._malloc(text.length + file.length);
  if (address === 0) throw new Error("the browser gives too little memory for this");
  zeno.HEAPU8.set(text, address);
  zeno.HEAPU8.set(file, address + text.length);
  return [address, text.length, address + text.length, file.length];
}

export async function instantiate(
  module: WebAssembly.Module, onProgress: Progress = () => undefined,
): Promise<Instance> {
  const zeno = await loaded(module, onProgress);
  return (request, file) => {
    const call = copiedIn(zeno, request, file);
    const answer = zeno._zeno_answer(...call);
    zeno._free(call[0]);
    return zeno.UTF8ToString(answer);
  };
}

/**
 * Chromium lets a terminated worker run on for 2 s, unless it returns to its event loop. Every
 * search reads the clock, so it is made to return there, if the browser can suspend WebAssembly.
 */
export async function instantiateYielding(
  module: WebAssembly.Module, onProgress: Progress,
): Promise<YieldingInstance> {
  const {Suspending, promising} = WebAssembly;
  if (!Suspending || !promising) return instantiate(module, onProgress);
  const channel = new MessageChannel();
  let due = 0;
  const zeno = await loaded(module, onProgress, ({wasi_snapshot_preview1: system}) => {
    const readClock = system.clock_time_get as (...values: unknown[]) => number;
    system.clock_time_get = new Suspending((...values) => {
      if (performance.now() < due) return readClock(...values);
      due = performance.now() + yieldIntervalMs;
      return new Promise((resolve) => {
        channel.port1.onmessage = () => resolve(readClock(...values));
        channel.port2.postMessage(null);
      });
    });
  });
  return async (request, file) => {
    const call = copiedIn(zeno, request, file);
    const answer = await promising(zeno._zeno_answer)(...call);
    zeno._free(call[0]);
    return zeno.UTF8ToString(answer);
  };
}
