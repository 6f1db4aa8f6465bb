// What the scripts use of engine.js, which Emscripten writes. apps/web/link.rsp exports it.

export interface Files {
  mkdirTree(path: string): void;
  analyzePath(path: string): { exists: boolean };
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
  unlink(path: string): void;
}

/** The functions of apps/web/game.h, platform/web/page.h and src/host/frontend.h. */
export type Engine = {
  [name: `_${string}`]: (...numbers: (number | boolean)[]) => number;
} & {
  FS: Files;
  HEAPU8: Uint8Array<ArrayBuffer>;
  ccall(name: string, result: string | null, types: string[], values: unknown[]): number;
};

export interface Options {
  wasmBinary: Uint8Array;
  printErr(line: string): void;
  hear(kind: number, state: number, number: number, flag: number, text: string): void;
  noteFile(path: string): void;
}

export default function createEngine(options: Options): Promise<Engine>;
