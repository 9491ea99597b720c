// The Rust side asserts. A panic, a stack overflow or a lack of memory is thrown here.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import wasm from "../../target/stress-wasm/wasm.js";

const CASES = 20;
// Recursion this deep overflows a megabyte of stack, unless a frame has under 53 bytes.
const COUNT = 20_000;

/** A trap leaves the module unusable, so the first ends the test. */
function attempt(name, work) {
  try {
    return work();
  } catch (cause) {
    throw new Error(`${name} failed`, { cause });
  }
}

test("damaged shaders and texts get answers", (context) => {
  const entries = readdirSync(path.join(import.meta.dirname, "../fixtures"), { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
  const counts = files.sort().map((file, seed) => attempt(file, () => wasm.damage(readFileSync(file), seed, CASES)));
  const total = counts.reduce((sum, count) => sum + count);
  context.diagnostic(`${total} cases`);
  assert.ok(total > 100 * CASES);
});

test("extremes get answers", () => {
  const names = wasm.extreme_names();
  names.forEach((name) => attempt(name, () => wasm.extreme(name, COUNT)));
  assert.ok(names.length > 100);
});
