// What the page and the C++ of src/page/ ask of each other.

/** The window. A string that a call returns is why it cannot go on, and is otherwise empty. */
export interface Whorl {
  frame(seconds: number): string;
  restoreContext(): string;
  save(): void;
  open(source: string): void;
  openSong(path: string, bytes: number): void;
  pick(path: string): void;
  say(text: string): void;
  typing(): boolean;
  activeBottom(): number;
  type(erased: number, text: string, enters: boolean): void;
}

/** A film that is being encoded. */
export interface Film {
  readonly busy: boolean;
  readonly failure: string;
  add(rgba: Uint8Array): void;
  finish(): void;
  cancel(): void;
}

/** A stretch of a film's sound, in seconds. With no song it is silent. */
export interface SoundCut {
  song: string;
  from: number;
  seconds: number;
}

/** Something that goes on until it is stopped, or fails. */
export interface Activity {
  readonly failure: string;
  stop(): void;
}

export interface Playing extends Activity {
  /** The time in the song that is being heard, or -1 while it starts. */
  readonly seconds: number;
}

export interface Samples extends Activity {
  /** In samples a second, or 0 before the first. */
  readonly rate: number;
  /** The mono samples that have come since the last call. */
  take(): Float32Array;
}

/** What src/platform/web.cpp and src/page/ call. */
export interface Host {
  address(): string;
  onMac(): boolean;
  contextIsLost(): boolean;
  copy(text: string): void;
  pickFile(extensions: string): void;
  download(path: string): void;
  startFilm(name: string, width: number, height: number, fps: number, sound: SoundCut[]): Film;
  /** `done` runs from 0 to 1. */
  readSong(path: string): Samples & { readonly done: number };
  playSong(path: string, seconds: number): Playing;
  inputs(): string[];
  listen(input: string): Samples;
}

/** Emscripten's files, which are in memory. */
export interface Files {
  readdir(path: string): string[];
  stat(path: string): { mode: number; mtime: Date };
  isDir(mode: number): boolean;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array): void;
  mkdirTree(path: string): void;
  utime(path: string, read: number, written: number): void;
}

export interface Program {
  FS: Files;
  /** The window, or else why there can be none. */
  start(link: string, displayPeriod: number, paused: boolean, reloaded: boolean): Whorl | string;
}
