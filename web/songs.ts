// Songs stay in their files, and the browser decodes them a piece at a time. Mediabunny loads with the first.
import type { Playing, Samples } from "./program";

const songs = new Map<string, File>();

export const isSong = (file: File): boolean => /\.(wav|mp3|flac|og[ag]|opus|aiff?)$/i.test(file.name);
export const wordsOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Returns the path that the program knows it by. */
export function holdSong(file: File): string {
  const path = `/songs/${String(songs.size)}/${file.name.replaceAll("/", "-")}`;
  songs.set(path, file);
  return path;
}

function fileOf(path: string): File {
  const file = songs.get(path);
  if (!file) throw new Error("the page no longer has it. Drop it here again");
  return file;
}

export interface Piece {
  /** Left and right. */
  sides: [Float32Array, Float32Array];
  rate: number;
  /** In seconds: where it starts in the song, and how long that is. */
  from: number;
  length: number;
}

/** From a little before that time. It is the one decoder for both the channels and a film, so they are in step. */
export async function* decode(path: string, from = 0): AsyncGenerator<Piece> {
  const { AudioSampleSink, BlobSource, FLAC, Input, MP3, OGG, WAVE } = await import("./container");
  const input = new Input({ source: new BlobSource(fileOf(path)), formats: [WAVE, MP3, FLAC, OGG] });
  try {
    const track = await input.getPrimaryAudioTrack();
    if (!track) throw new Error("it holds no sound");
    const length = await track.computeDuration();
    for await (const sample of new AudioSampleSink(track).samples(Math.max(from - 0.2, 0))) {
      const side = (planeIndex: number): Float32Array => {
        const numbers = new Float32Array(sample.numberOfFrames);
        sample.copyTo(numbers, { planeIndex, format: "f32-planar" });
        return numbers.map((value) => (Number.isFinite(value) ? value : 0));
      };
      const piece: Piece = { sides: [side(0), side(1 % sample.numberOfChannels)], rate: sample.sampleRate, from: sample.timestamp, length };
      sample.close();
      yield piece;
    }
  } finally {
    input.dispose();
  }
}

/** Samples that wait for the program's next frame. */
export class Queue implements Samples {
  failure = "";
  rate = 0;
  protected stopped = false;
  protected waiting = 0;
  private pieces: Float32Array[] = [];

  take(): Float32Array {
    const all = new Float32Array(this.waiting);
    for (const piece of this.pieces.splice(0).reverse()) all.set(piece, (this.waiting -= piece.length));
    return all;
  }

  stop(): void {
    this.stopped = true;
  }

  protected add(samples: Float32Array): void {
    this.pieces.push(samples);
    this.waiting += samples.length;
  }
}

export class SongReading extends Queue {
  done = 0;

  constructor(path: string) {
    super();
    this.read(path).catch((error: unknown) => {
      const name = path.slice(path.lastIndexOf("/") + 1);
      this.failure = `${name}: it is damaged, or no WAV, MP3, FLAC or Ogg that this browser can decode (${wordsOf(error)})`;
    });
  }

  private async read(path: string): Promise<void> {
    for await (const { sides, rate, from, length } of decode(path)) {
      // At most ten seconds are held at once.
      while (this.waiting > 10 * rate && !this.stopped) await new Promise(requestAnimationFrame);
      if (this.stopped) return;
      const mono = sides[0].map((left, i) => (left + (sides[1][i] ?? 0)) / 2);
      this.add(mono.subarray(Math.max(Math.round(-from * rate), 0)));
      this.rate = rate;
      this.done = Math.min(from / length, 0.99) || 0;
    }
    if (this.rate === 0) throw new Error("it holds no sound");
    this.done = 1;
  }
}

export class SongPlaying implements Playing {
  failure = "";
  private readonly audio = new Audio();
  private readonly listeners = new AbortController();

  constructor(path: string, seconds: number, say: (text: string) => void) {
    try {
      this.audio.src = URL.createObjectURL(fileOf(path));
    } catch (error) {
      this.failure = wordsOf(error);
      return;
    }
    this.audio.currentTime = seconds;
    this.audio.play().catch((error: unknown) => {
      if (this.listeners.signal.aborted) return;
      if (!(error instanceof DOMException && error.name === "NotAllowedError")) return void (this.failure = wordsOf(error));
      say("The browser plays the song once you click or tap.");
      addEventListener("pointerup", () => void this.audio.play().catch(() => undefined), { signal: this.listeners.signal, once: true });
    });
  }

  get seconds(): number {
    return this.audio.paused || this.audio.seeking || this.audio.readyState < 3 ? -1 : this.audio.currentTime;
  }

  stop(): void {
    this.listeners.abort();
    this.audio.pause();
    URL.revokeObjectURL(this.audio.src);
    // This frees its decoder.
    this.audio.removeAttribute("src");
    this.audio.load();
  }
}
