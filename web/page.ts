// Loads the program, and runs its frames. All that a link or a file says is shown as text, never as HTML.
import load from "whorl";
import { PageFilm } from "./film";
import { takeBackdropInput, takeWindowInput } from "./input";
import { inputs, Listening } from "./listening";
import type { Host, Program, Whorl } from "./program";
import { holdSong, isSong, SongPlaying, SongReading, wordsOf } from "./songs";
import { bringIn, restore } from "./storage";

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const canvas = element("canvas") as HTMLCanvasElement;
const progress = element("progress") as HTMLProgressElement;
/** The limit on any file that the desktop reads, too. */
const LARGEST_FILE = 256 << 20;

/** The options after the # that decide what kind of page this is. */
const options = (): string => (location.hash.match(/(?<=[#&])(panels|transparent|show)(=[^&]*)?(?=&|$)/gi) ?? []).join("&");
const backdrop = /panels=(0|false|no|off)/i.test(options());
document.documentElement.classList.toggle("backdrop", backdrop);
document.documentElement.classList.toggle("transparent", /transparent(?!=(0|false|no|off))/i.test(options()));

// SDL sizes the canvas by this. A phone's three pixels to a point would take over twice the memory, and look the same.
if (devicePixelRatio > 2 && matchMedia("(pointer: coarse)").matches) Object.assign(window, { devicePixelRatio: 2 });

function tell(words: string): void {
  element("words").textContent = words;
  element("notice").hidden = words === "";
  progress.hidden = true;
}

function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function fetchProgram(): Promise<ArrayBuffer> {
  const response = await fetch("whorl.wasm");
  if (!response.ok || !response.body) throw new Error(`whorl.wasm could not be loaded (${String(response.status)})`);
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream): void {
      progress.value += chunk.length / PROGRAM_BYTES;
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counting)).arrayBuffer();
}

/** In seconds, while nothing is drawn yet. A phone that saves power gives only 30 frames a second. */
function measureDisplay(): () => number {
  const gaps: number[] = [];
  const note = (before: number): number =>
    requestAnimationFrame((now) => {
      if (before > 0) gaps.push((now - before) / 1000);
      if (gaps.length < 30) note(now);
    });
  note(0);
  return () => (gaps.length < 5 ? 1 / 60 : Math.min(gaps.sort((a, b) => a - b)[1] ?? 0, 1 / 30));
}

function runFrames(whorl: Whorl, afterFrame: () => void): void {
  let [inSight, lost, ended, waiting] = [true, false, false, false];
  const check = (failure: string): void => {
    ended ||= failure !== "";
    if (failure) tell(`Whorl has stopped: ${failure}. Reload the page, and it offers your run again.`);
  };
  // A hidden tab gets no animation frames, so it idles by itself.
  const schedule = (): void => {
    if (waiting || !inSight || lost || ended) return;
    waiting = true;
    requestAnimationFrame((now) => {
      waiting = false;
      if (!lost) check(whorl.frame(now / 1000));
      afterFrame();
      schedule();
    });
  };
  new IntersectionObserver((changes) => {
    inSight = changes.at(-1)?.isIntersecting ?? true;
    schedule();
  }).observe(canvas);
  canvas.addEventListener("webglcontextlost", (event) => {
    // This asks for it back.
    event.preventDefault();
    lost = true;
    if (!backdrop) tell("The browser has taken the graphics card away. Your run is kept, and goes on when it comes back.");
  });
  canvas.addEventListener("webglcontextrestored", () => {
    lost = false;
    tell("");
    // Asking for an extension turns it on again.
    const context = canvas.getContext("webgl2");
    for (const name of context?.getSupportedExtensions() ?? []) context?.getExtension(name);
    check(whorl.restoreContext());
    schedule();
  });
  addEventListener("error", (event) => check(event.message));
  schedule();
}

async function main(): Promise<void> {
  const trial = document.createElement("canvas").getContext("webgl2");
  if (!trial) throw new Error("it needs WebGL 2, which this browser lacks or has turned off");
  trial.getExtension("WEBGL_lose_context")?.loseContext();
  const displayPeriod = measureDisplay();
  const take = async (file: File | undefined, use: (path: string) => void): Promise<void> => {
    if (file && isSong(file)) whorl.openSong(holdSong(file), file.size);
    else if (file && file.size > LARGEST_FILE) whorl.say(`${file.name} is over 256 MB, which is the limit.`);
    else if (file) use(await bringIn(program.FS, file));
  };
  const host: Host = {
    address: () => location.href.replace(/#.*/, ""),
    onMac: () => navigator.userAgent.includes("Mac"),
    contextIsLost: () => canvas.getContext("webgl2")?.isContextLost() ?? false,
    // With no clipboard, as on a plain http site, the text is offered for copying by hand.
    copy: (text) => void (async () => navigator.clipboard.writeText(text))().catch(() => prompt("Copy this:", text)),
    pickFile: (accept) => {
      const chooser = Object.assign(document.createElement("input"), { type: "file", accept });
      chooser.onchange = () => void take(chooser.files?.[0], (path) => whorl.pick(path));
      chooser.click();
    },
    download: (path) => download(path.slice(path.lastIndexOf("/") + 1), new Blob([program.FS.readFile(path)])),
    startFilm: (name, width, height, fps, sound) => new PageFilm(name, width, height, fps, sound, download),
    readSong: (path) => new SongReading(path),
    playSong: (path, seconds) => new SongPlaying(path, seconds, (text) => whorl.say(text)),
    inputs,
    listen: (input) => new Listening(input),
  };
  const program: Program = await load({ canvas, host, wasmBinary: await fetchProgram(), printErr: console.info });
  const cannotStore = (cause: string): void => whorl.say(`This browser cannot keep your settings and presets: ${cause}`);
  const storing = backdrop ? () => undefined : await restore(program.FS, cannotStore).catch((error: unknown) => String(error));
  const reloaded = (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type === "reload";
  const started = program.start(location.hash, displayPeriod(), matchMedia("(prefers-reduced-motion: reduce)").matches, reloaded);
  if (typeof started === "string") throw new Error(started);
  const whorl: Whorl = started;
  Object.assign(window, { whorl });
  tell("");

  if (typeof storing === "string") cannotStore(storing);
  const store = typeof storing === "string" ? () => undefined : storing;
  const leave = (): void => {
    whorl.save();
    store();
  };
  setInterval(store, 1000);
  document.addEventListener("visibilitychange", leave);
  addEventListener("pagehide", leave);

  const kind = options();
  addEventListener("hashchange", () => (options() === kind && !backdrop ? whorl.open(location.hash || "silk") : location.reload()));
  if (backdrop) {
    takeBackdropInput(canvas);
    return runFrames(whorl, () => undefined);
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void take(event.dataTransfer?.files[0], (path) => whorl.open(path));
  });
  runFrames(whorl, takeWindowInput(canvas, element("keyboard") as HTMLInputElement, whorl));
}

main().catch((error: unknown) => tell(`Whorl cannot start: ${wordsOf(error)}.`));
