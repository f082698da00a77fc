// What bundle.mjs provides.

declare module "grundy:worker" {
  const source: string;
  export default source;
}

declare module "grundy:wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** Emscripten's loader. The functions are those of bridge.h, and pointers are numbers. */
declare module "grundy:loader" {
  export interface Program {
    HEAPU8: Uint8Array;
    FS: {
      writeFile(path: string, text: string): void;
      readFile(path: string, options: { encoding: "utf8" }): string;
      unlink(path: string): void;
    };
    UTF8ToString(pointer: number): string;
    _malloc(size: number): number;
    _free(pointer: number): void;
    _bridge_open(words: number, count: number): number;
    _bridge_hear(bridge: number, line: number, length: number): void;
    _bridge_outline(bridge: number): void;
    _bridge_results(bridge: number): number;
    _bridge_messages(bridge: number): number;
    _bridge_problem(bridge: number, index: number): number;
    _bridge_status(bridge: number): number;
    _bridge_is_listening(bridge: number): number;
    _bridge_close(bridge: number): void;
  }

  export default function load(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): WebAssembly.Exports;
    stdin(): null;
    printErr(text: string): void;
  }): Promise<Program>;
}
