import { partBody } from "./shaders.js";
import { expect, fixture, test } from "./viewer.js";

const selectedOffset = async (viewer) => Number(await viewer.selectedRow.getAttribute("data-offset"));

test("a member in a buffer's layout leads to its record", async ({ page, viewer }) => {
  const shader = fixture("directx/uncovered.ps_5_1.dxbc");
  await viewer.open("shader.dxbc", shader);
  await viewer.tab("Resources");
  await page.locator(".layout .pick", { hasText: "fog" }).click();
  await expect(viewer.selectedRow).toContainText("fog");
  // A variable's record starts with where its name is, and where it lies in the buffer.
  const record = await selectedOffset(viewer);
  const name = partBody(shader, "RDEF") + shader.readUInt32LE(record);
  expect([shader.toString("latin1", name, name + 3), shader.readUInt32LE(record + 4)]).toEqual(["fog", 64]);
});

test("an operand in FXC's listing leads to its tokens", async ({ viewer }) => {
  const shader = fixture("directx/link.bad.ps_5_0.dxbc");
  await viewer.open("shader.dxbc", shader);
  await viewer.tab("Code");
  await viewer.code.hover();
  await viewer.page.mouse.wheel(0, 2000);
  await viewer.code.getByRole("option").filter({ hasText: "dp3" }).getByText("v3").click();
  await expect(viewer.selectedRow).toContainText("v3");
  // Bits 12 to 19 are the register's kind, 1 for an input, and its number follows.
  const operand = await selectedOffset(viewer);
  expect([(shader.readUInt32LE(operand) >> 12) & 0xff, shader.readUInt32LE(operand + 4)]).toEqual([1, 3]);
});

test("a source line leads to its instructions, and they to their bits", async ({ page, viewer }) => {
  const shader = fixture("directx/basic.ps_6_0.debug.dxil");
  await viewer.open("shader.dxil", shader);
  await viewer.tab("Source");
  const source = page.getByRole("listbox", { name: "Source" });
  await source.getByText("cbuffer Object").hover();
  await page.mouse.wheel(0, 2000);
  await source.getByText("albedo.Sample").click();
  await viewer.code.locator(".related").getByText("call", { exact: true }).first().click();
  await expect(source.getByRole("option", { selected: true })).toContainText("albedo.Sample");
  await expect(viewer.status).toContainText(/ILDB.*Function body.*Call/);
  const debugPart = partBody(shader, "ILDB");
  const offset = await selectedOffset(viewer);
  expect(offset).toBeGreaterThan(debugPart);
  expect(offset).toBeLessThan(debugPart + shader.readUInt32LE(debugPart - 4));
  await expect(viewer.byte(offset)).toHaveAttribute("aria-selected", "true");
});

test("a library's export leads to its record", async ({ page, viewer }) => {
  const library = fixture("directx/libraries/rays.lib_6_6.dxil");
  await viewer.open("rays.dxil", library);
  await viewer.tab("Exports");
  await page.getByRole("row").filter({ hasText: "closest hit" }).getByText("12 B").click();
  await expect(viewer.selectedRow).toContainText("Attribute size");
  expect(library.readUInt32LE(await selectedOffset(viewer))).toBe(12);
});

test("a PDB lends its source to the shader opened beside it", async ({ page, viewer }) => {
  const file = (name) => ({ name, buffer: fixture(`directx/debug/${name}`), mimeType: "application/octet-stream" });
  const names = ["basic.ps_6_0.slim.dxil", "shadow.slim.pdb", "basic.slim.pdb"];
  await page.setInputFiles("input[type=file]", names.map(file));
  const rows = page.getByRole("listbox", { name: "Shaders" }).getByRole("option");
  await expect(rows).toHaveText([/DXIL/, /PDB/, /PDB/]);
  await viewer.ready(names[0]);
  await viewer.tab("Source");
  await expect(page.getByRole("listbox", { name: "Source" })).toContainText("Texture2D albedo");
});
