// What bundle.mjs provides.

declare module "grundy:worker" {
  const source: string;
  export default source;
}

declare module "grundy:wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** Emscripten's loader. web.mk exports those functions of grundy.h that are named here. */
declare module "grundy:loader" {
  type Pointer = number;

  export interface Program {
    HEAPU8: Uint8Array;
    HEAPU32: Uint32Array;
    /** Files that exist only in the worker's memory. */
    FS: {
      chdir(folder: string): void;
      writeFile(path: string, bytes: Uint8Array): void;
      unlink(path: string): void;
    };
    UTF8ToString(text: Pointer): string;
    stringToUTF8(text: string, to: Pointer, size: number): void;
    addFunction(callback: (...values: number[]) => unknown, signature: string): Pointer;
    _malloc(size: number): Pointer;
    _free(bytes: Pointer): void;
    _grundy_options_new(): Pointer;
    _grundy_options_free(options: Pointer): void;
    _grundy_add_truth(options: Pointer, name: Pointer, truth: boolean): void;
    _grundy_add_typed(options: Pointer, name: Pointer, typed: Pointer): void;
    _grundy_new(): Pointer;
    _grundy_free(game: Pointer): void;
    _grundy_parse(
      game: Pointer,
      name: Pointer,
      text: Pointer,
      length: number,
      options: Pointer,
    ): number;
    _grundy_set_params(game: Pointer, params: Pointer): number;
    _grundy_set_time(game: Pointer, seconds: number): void;
    _grundy_set_memory(game: Pointer, bytes: number): void;
    _grundy_set_threads(game: Pointer, threads: number): void;
    _grundy_cancel(game: Pointer, isWanted: boolean): void;
    _grundy_on_problem(game: Pointer, callback: Pointer, data: Pointer): void;
    _grundy_on_wording(game: Pointer, callback: Pointer, data: Pointer): void;
    _grundy_tell(
      game: Pointer,
      question: Pointer,
      options: Pointer,
      format: Pointer,
      write: Pointer,
      data: Pointer,
    ): number;
    _grundy_ask(game: Pointer, question: Pointer, options: Pointer, result: Pointer): number;
    _grundy_render(result: Pointer, format: Pointer, write: Pointer, data: Pointer): number;
    _grundy_result_free(result: Pointer): void;
    _grundy_match_new(game: Pointer, options: Pointer, match: Pointer, scene: Pointer): number;
    _grundy_match_say(match: Pointer, words: Pointer, reply: Pointer): number;
    _grundy_match_is_over(match: Pointer): number;
    _grundy_match_free(match: Pointer): void;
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
