// The npm package, installed from the tarball that `cargo xtask npm` packs.
import { execFileSync, execSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { inspect as asSource } from "node:util";
import { serveSite } from "./site.js";
import { expect, sample, test } from "./viewer.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const TEXT = "OpCapability Shader\nOpMemoryModel Logical GLSL450\n";
// From the SPIR-V specification: word count and opcode, then the operands.
const WORDS = [0x0002_0011, 1, 0x0003_000e, 0, 1];

let project, library;

test.beforeAll(async () => {
  project = mkdtempSync(path.join(tmpdir(), "shaderscope-"));
  const tarball = readdirSync(here("../../target/npm")).find((name) => name.endsWith(".tgz"));
  const dependencies = { shaderscope: `file:${here(`../../target/npm/${tarball}`)}` };
  writeFileSync(`${project}/package.json`, JSON.stringify({ type: "module", dependencies }));
  execSync("npm install --offline --no-audit --no-fund", { cwd: project });
  writeFileSync(`${project}/use.mjs`, 'export * from "shaderscope";');
  execFileSync(process.execPath, ["use.mjs"], { cwd: project });
  library = await import(pathToFileURL(`${project}/use.mjs`));
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("Node inspects, validates and round-trips shaders", () => {
  const { inspect, validate, disassemble, assemble } = library;
  const { format, checksum, tree } = inspect(sample("hull.dxil"));
  expect([format, checksum, tree[0].children[0].value]).toEqual(["dxil", "valid", "DXBC"]);
  expect(validate(sample("broken.spv"), { target_env: "vulkan1.2" })).toMatchObject({ valid: false, target_env: "vulkan1.2" });
  for (const [name, into] of [["broken.spv"], ["pixel.dxbc", sample("pixel.dxbc")]]) {
    const { listing } = disassemble(sample(name), { lossless: true });
    expect(assemble(listing, { into }).bytes).toEqual(new Uint8Array(sample(name)));
  }
});

test("a number past 32 bits keeps every digit", () => {
  const bytes = Buffer.from(sample("hull.dxil"));
  bytes.writeBigUInt64LE(2n ** 63n + 1n, bytes.indexOf("SFI0") + 8);
  const values = (node) => [node.value, node.summary, ...(node.children ?? []).flatMap(values)];
  expect(library.inspect(bytes).tree.flatMap(values)).toContain(2n ** 63n + 1n);
});

test("bad input gets an error that names the cause", () => {
  const { inspect, validate, assemble } = library;
  expect(() => inspect(new Uint8Array())).toThrow(/empty/);
  expect(() => inspect(7)).toThrow(TypeError);
  expect(() => validate(TEXT, { target_env: "vulkan9" })).toThrow(/vulkan9/);
  expect(assemble(`${TEXT}OpNonsense`)).toMatchObject({ bytes: null, diagnostics: [{ line: 3 }] });
  expect(inspect(sample("hull.dxil").subarray(0, 300)).diagnostics[0].severity).toBe("error");
});

test("the types describe the answers", () => {
  const whole = { depth: null, maxArrayLength: 40, maxStringLength: null };
  const lines = ["hull.dxil", "pixel.dxbc", "broken.spv"].flatMap((name) =>
    ["inspect", "validate", "disassemble"].map((call) => {
      const answer = asSource(library[call](sample(name)), whole).replaceAll(/^ *\.\.\. \d+ more items?$/gm, "");
      return `(<const T extends ReturnType<typeof library.${call}>>(answer: T) => answer)(${answer});`;
    }),
  );
  const misuse = "// @ts-expect-error\nlibrary.inspect(7);";
  writeFileSync(`${project}/check.ts`, ['import * as library from "shaderscope";', misuse, ...lines].join("\n"));
  const options = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "check.ts"];
  const { status, stdout } = spawnSync(process.execPath, [here("node_modules/typescript/bin/tsc"), ...options], { cwd: project });
  expect([status, String(stdout)]).toEqual([0, ""]);
});

test("a browser imports the package and assembles", async ({ page }) => {
  writeFileSync(`${project}/index.html`, "<!doctype html>");
  const site = await serveSite(() => pathToFileURL(`${project}/`));
  await page.goto(site.url);
  const [words, listing] = await page.evaluate(async (text) => {
    const { assemble, disassemble } = await import("./node_modules/shaderscope/index.js");
    const { buffer } = assemble(text).bytes;
    return [[...new Uint32Array(buffer)], disassemble(buffer).listing];
  }, TEXT);
  site.close();
  expect([words[0], ...words.slice(5)]).toEqual([0x0723_0203, ...WORDS]);
  expect(listing).toContain("OpMemoryModel Logical GLSL450");
});
