// The microphone, or the sound of a tab or the screen. The browser asks the user each time.
import { Queue, wordsOf } from "./songs";

const SHARED = "A tab or the screen";
/** Voice processing would take music for noise. */
const AS_IT_IS = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** A page that is not served by https or from this computer has none. */
const media = (): MediaDevices | undefined => (isSecureContext ? navigator.mediaDevices : undefined);

export const inputs = (): string[] => (media() && "getDisplayMedia" in navigator.mediaDevices ? [SHARED] : []);

export class Listening extends Queue {
  private stream?: MediaStream;
  private context?: AudioContext;

  constructor(input: string) {
    super();
    this.start(input)
      .catch((error: unknown) => (this.failure ||= `Whorl cannot listen: ${wordsOf(error)}`))
      .finally(() => (this.stopped ? this.stop() : undefined));
  }

  override stop(): void {
    super.stop();
    for (const track of this.stream?.getTracks() ?? []) track.stop();
    if (this.context?.state !== "closed") void this.context?.close();
  }

  private async start(input: string): Promise<void> {
    const devices = media();
    if (!devices) throw new Error("a browser gives a microphone only to a page that comes by https");
    this.stream = await (input === SHARED ? devices.getDisplayMedia({ audio: AS_IT_IS }) : devices.getUserMedia({ audio: AS_IT_IS }));
    const [track] = this.stream.getAudioTracks();
    if (!track) throw new Error("what was shared has no sound. Turn on its sound in the browser's dialogue");
    if (this.stopped) return;
    track.onended = () => (this.failure = "Whorl has stopped listening, since the device has gone.");
    const context = (this.context = new AudioContext({ latencyHint: "interactive" }));
    await context.audioWorklet.addModule(new URL("ear.js", import.meta.url));
    const ear = new AudioWorkletNode(context, "ear", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
    ear.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
      // A hidden page has no frames, and must not pile up what it hears.
      if (this.waiting > context.sampleRate) this.take();
      this.add(data);
    };
    context.createMediaStreamSource(this.stream).connect(ear);
    this.rate = context.sampleRate;
  }
}
