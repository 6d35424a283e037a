import {type Answer, type Call, type Question, parseAnswer, requestText} from "./calls.ts";
import type {Progress} from "./instance.ts";
import type {FromWorker, ToWorker} from "./worker.ts";

const workerAddress = URL.createObjectURL(new Blob([workerSource], {type: "text/javascript"}));

/** A slice of a search is short enough to stop within 0.2 s. */
export const sliceMs = 100;

interface Extras {file?: Blob; onProgress?: Progress}

/**
 * The module in a worker, which answers one call at a time.
 *
 * A page from file:// has no memory to share, so nothing can reach a call that is under way. An
 * aborted call either runs out, if it is short and the table is to last, or ends with its worker.
 */
export class Brain {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly module: WebAssembly.Module,
    private readonly onAbort: "finishes" | "terminates",
  ) {}

  /** Rejects if the signal is aborted. */
  async ask<Name extends Call>(
    call: Name, question: Question<Name>, signal: AbortSignal, extras: Extras = {},
  ): Promise<Answer<Name>> {
    const request = requestText(call, question);
    const answer = this.queue.then(() => this.send(request, signal, extras));
    this.queue = answer.catch(() => undefined);
    const text = await answer;
    signal.throwIfAborted();
    return parseAnswer<Name>(text);
  }

  private async send(request: string, signal: AbortSignal, extras: Extras): Promise<string> {
    signal.throwIfAborted();
    const worker = this.worker ??= new Worker(workerAddress);
    const settled = new AbortController();
    return new Promise<string>((resolve, reject) => {
      const fail = (cause: string) => {
        worker.terminate();
        this.worker = undefined;
        reject(new Error(cause));
      };
      const whileOpen = {signal: settled.signal};
      const yields = this.onAbort === "terminates";
      if (yields) signal.addEventListener("abort", () => fail("it was stopped"), whileOpen);
      worker.addEventListener("error", () => fail("the engine did not start"), whileOpen);
      worker.addEventListener("message", ({data}: MessageEvent<FromWorker>) => {
        if ("answer" in data) resolve(data.answer);
        else if ("crash" in data) fail(data.crash);
        else extras.onProgress?.(data.done, data.total);
      }, whileOpen);
      const message: ToWorker = {module: this.module, yields, request, file: extras.file};
      worker.postMessage(message);
    }).finally(() => settled.abort());
  }
}
