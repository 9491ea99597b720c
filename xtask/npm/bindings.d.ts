// For checking `index.js`: what wasm-bindgen generates, and the one part of Node that is used.
export * from "./types.js";
export default function init(options: { module_or_path: URL | Uint8Array }): Promise<unknown>;

declare global {
  var process: { getBuiltinModule?(name: "node:fs"): { readFileSync(file: URL): Uint8Array } } | undefined;
}
