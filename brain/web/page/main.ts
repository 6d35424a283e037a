import {App} from "./app.ts";
import {attempt, byId, causeOf, closeDialogs, onClick, openDialog, say, textArea} from "./dom.ts";
import {instantiate} from "./instance.ts";
import {bindNewGame, listChoices} from "./new_game.ts";
import {Opener} from "./opener.ts";
import {Session} from "./session.ts";
import {bindSettings, settings} from "./settings.ts";
import {bindSharing} from "./sharing.ts";

const benchPositions = 30_000;

async function compile(packed: string): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

function applyTheme(): void {
  document.documentElement.dataset.theme = settings.theme;
}

function bindMenu(session: Session): void {
  byId("version").textContent = session.choices.version;
  byId("notices").textContent = notices;
  onClick("menu", () => {
    textArea("copied").hidden = true;
    openDialog("menu-dialog");
  });
  for (const each of document.querySelectorAll<HTMLElement>(".close")) onClick(each, closeDialogs);
  onClick("bench", () => session.startWork(async (signal) => {
    const result = byId("bench-result");
    result.textContent = "Measuring…";
    const {signature, positions, ms} =
      await session.errands.ask("bench", {positions: benchPositions}, signal)
        .finally(() => result.textContent = "");
    const speed = Math.round(1000 * positions / ms).toLocaleString("en");
    result.textContent = `${speed} positions a second, signature ${signature}.`;
    session.refresh();
  }));
}

async function start(): Promise<void> {
  const module = await compile(packedModules.relaxed).catch(() => compile(packedModules.strict));
  const session = new Session(await instantiate(module), module);
  listChoices(session);
  bindSettings((name) => attempt(() => {
    applyTheme();
    app.followSetting(name);
  }));
  applyTheme();
  const app = new App(session);
  bindMenu(session);
  bindSharing(session);
  bindNewGame(session, () => app.showTab("play"));
  session.refresh();
  new Opener(session, (from) => app.showOpened(from)).followAddress();
  document.body.inert = false;
  performance.mark("ready");
}

start().catch((error: unknown) => {
  say(`Zeno needs WebAssembly with SIMD, and cannot start here: ${causeOf(error)}`, "error");
});
