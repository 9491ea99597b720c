import init from "./bindings.js";

export { assemble, disassemble, inspect, validate } from "./bindings.js";

const wasm = new URL("./bindings_bg.wasm", import.meta.url);
// Node cannot fetch a file. Asked for in this way, its module is hidden from bundlers.
const files = globalThis.process?.getBuiltinModule?.("node:fs");
await init({ module_or_path: files && wasm.protocol === "file:" ? files.readFileSync(wasm) : wasm });
