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
