/** Emscripten's whorl.js, which scripts/web bundles under this name. */
declare module "whorl" {
  export default function load(options: {
    canvas: HTMLCanvasElement;
    host: import("./program").Host;
    wasmBinary: ArrayBuffer;
    printErr: (line: string) => void;
  }): Promise<import("./program").Program>;
}

/** The size of whorl.wasm. A server that compresses it does not tell that. */
declare const PROGRAM_BYTES: number;
