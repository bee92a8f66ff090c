// The types of merels.mjs, which Emscripten writes. A pointer is a number.

export interface Module {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  addFunction(action: (...numbers: number[]) => boolean, signature: string): number;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _malloc(size: number): number;
  _free(address: number): void;
  _lookup(...numbers: number[]): number;
}

export default function loadModule(options: {
  wasmBinary: ArrayBuffer | Uint8Array;
  locateFile: (name: string) => string;
}): Promise<Module>;
