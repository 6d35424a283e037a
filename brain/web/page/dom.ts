import {element} from "../../../protocol/page/board.js";

export const byId = (id: string) => element(`#${id}`, HTMLElement);
export const button = (id: string) => element(`#${id}`, HTMLButtonElement);
export const select = (id: string) => element(`#${id}`, HTMLSelectElement);
export const input = (id: string) => element(`#${id}`, HTMLInputElement);
export const textArea = (id: string) => element(`#${id}`, HTMLTextAreaElement);
export const dialog = (id: string) => element(`#${id}`, HTMLDialogElement);

/** The text stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, textContent = "", className = "",
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), {textContent, className});
}

/** A point's name, such as h8, stays as it is. */
export function capitalised(text: string): string {
  return text.replace(/^[a-z](?![a-z]?\d)/, (letter) => letter.toUpperCase());
}

/** In the open dialog, if there is one, since that covers the page. */
export function say(text: string, kind: "note" | "error" = "note"): void {
  const line = document.querySelector("dialog[open] .message") ?? byId("message");
  line.textContent = text;
  line.classList.toggle("error", kind === "error" && text !== "");
}

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Runs an action, and tells why if it fails, unless that is because the signal stopped it. */
export function attempt(action: () => unknown, signal?: AbortSignal): void {
  (async () => {
    await action();
  })().catch((error: unknown) => {
    if (!signal?.aborted) say(capitalised(causeOf(error)).replace(/\.?$/, "."), "error");
  });
}

export function onClick(target: string | HTMLElement, action: () => unknown): void {
  (typeof target === "string" ? byId(target) : target)
    .addEventListener("click", () => attempt(action));
}

export function openDialog(id: string): void {
  closeDialogs();
  dialog(id).showModal();
  say("");
}

export function closeDialogs(): void {
  for (const each of document.querySelectorAll("dialog")) each.close();
}

export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
