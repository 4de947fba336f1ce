// Encodes a film with WebCodecs, off the page's thread. Mediabunny writes the container, and loads with the first film.
import type { AudioSampleSource, Output, VideoSampleSource } from "mediabunny";
import type { Film, SoundCut } from "./program";
import { decode, wordsOf } from "./songs";

const SOUND = { sampleRate: 48_000, numberOfChannels: 2 };

export class PageFilm implements Film {
  failure = "";
  private steps = 0;
  private frames = 0;
  private cancelled = false;
  private last = Promise.resolve();
  private output?: Output;
  private source?: VideoSampleSource;
  /** A cancelled encoder may never hand this frame back. */
  private pending?: { close(): void };

  constructor(
    private readonly name: string,
    private readonly width: number,
    private readonly height: number,
    private readonly fps: number,
    private readonly cuts: SoundCut[],
    private readonly download: (name: string, film: Blob) => void,
  ) {
    this.inTurn(() => this.start());
  }

  get busy(): boolean {
    return this.steps > 0;
  }

  add(rgba: Uint8Array): void {
    // A copy, since the program reuses its memory. Encoders want even sides, so an odd row or column is left out.
    const pixels = rgba.slice();
    const timestamp = this.frames++ / this.fps;
    this.inTurn(async () => {
      const { VideoSample } = await import("./container");
      const frame = new VideoFrame(pixels, {
        format: "RGBX",
        codedWidth: this.width,
        codedHeight: this.height,
        visibleRect: { x: 0, y: 0, ...this.evenSize() },
        timestamp: 0,
      });
      const sample = new VideoSample(frame, { timestamp, duration: 1 / this.fps });
      this.pending = sample;
      try {
        if (!this.cancelled) await this.source?.add(sample);
      } finally {
        sample.close();
      }
    });
  }

  finish(): void {
    this.inTurn(async () => {
      await this.output?.finalize();
      const { buffer } = this.output?.target as unknown as { buffer: ArrayBuffer };
      if (!this.cancelled) this.download(this.name, new Blob([buffer], { type: this.output?.format.mimeType }));
    });
  }

  cancel(): void {
    this.cancelled = true;
    if (this.output?.state === "started") void this.output.cancel();
    this.pending?.close();
  }

  private evenSize(): { width: number; height: number } {
    return { width: this.width & ~1, height: this.height & ~1 };
  }

  private inTurn(step: () => Promise<void>): void {
    this.steps++;
    this.last = this.last
      .then(() => (this.cancelled || this.failure ? undefined : step()))
      .catch((error: unknown) => {
        this.failure = `the browser could not encode the film: ${wordsOf(error)}`;
      })
      .finally(() => this.steps--);
  }

  private async start(): Promise<void> {
    const tools = await import("./container");
    const mp4 = this.name.endsWith(".mp4");
    // Fine trails need about a third of a bit a pixel.
    const bitrate = Math.round(Math.max(0.3 * this.width * this.height * this.fps, 1e6));
    const codec = await tools.getFirstEncodableVideoCodec(mp4 ? ["avc", "vp9"] : ["vp9", "vp8"], { ...this.evenSize(), bitrate });
    if (!codec) throw new Error("it has no video encoder for this format and size. The take is saved, for Whorl on the desktop");
    const format = mp4 ? new tools.Mp4OutputFormat() : new tools.WebMOutputFormat();
    this.output = new tools.Output({ format, target: new tools.BufferTarget() });
    this.source = new tools.VideoSampleSource({ codec, bitrate });
    this.output.addVideoTrack(this.source, { frameRate: this.fps });
    if (this.cuts.length === 0) return this.output.start();

    const soundCodec = await tools.getFirstEncodableAudioCodec(["opus"], SOUND);
    if (!soundCodec) throw new Error("it has no encoder for sound. The take is saved, for Whorl on the desktop");
    const sound = new tools.AudioSampleSource({ codec: soundCodec, bitrate: 192_000, transform: SOUND });
    this.output.addAudioTrack(sound);
    await this.output.start();
    await this.addSound(sound);
    sound.close();
  }

  /** All of it comes before the first frame. A cut is silent where it has no song. */
  private async addSound(sound: AudioSampleSource): Promise<void> {
    const { AudioSample } = await import("./container");
    let [written, end, rate] = [0, 0, 0];
    const add = async (left: Float32Array, right: Float32Array): Promise<void> => {
      if (left.length === 0) return;
      const data = new Float32Array(2 * left.length);
      data.set(left);
      data.set(right, left.length);
      const sample = new AudioSample({ data, format: "f32-planar", numberOfChannels: 2, sampleRate: rate, timestamp: written / rate });
      written += left.length;
      await sound.add(sample).finally(() => sample.close());
    };
    const fillTo = async (seconds: number): Promise<void> => {
      while (written < Math.round(seconds * rate)) {
        const silence = new Float32Array(Math.min(Math.round(seconds * rate) - written, rate));
        await add(silence, silence);
      }
    };
    for (const cut of this.cuts) {
      const start = end;
      end += cut.seconds;
      for await (const piece of cut.song ? decode(cut.song, cut.from) : []) {
        if (this.cancelled) return;
        if ((rate ||= piece.rate) !== piece.rate) throw new Error("its songs differ in their sample rates. The desktop can join them");
        await fillTo(start);
        const first = Math.max(Math.round((cut.from - piece.from) * rate), 0);
        const last = first + Math.round(end * rate) - written;
        if (last <= first) break;
        await add(piece.sides[0].subarray(first, last), piece.sides[1].subarray(first, last));
      }
    }
    rate ||= SOUND.sampleRate;
    await fillTo(end);
  }
}
