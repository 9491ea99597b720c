import { readFileSync } from "node:fs";
import { branchingText } from "./shaders.js";
import { expect, fixture, test } from "./viewer.js";

const canvas = (page) => page.getByRole("application", { name: "Control-flow graph" });
const block = (page, index) => page.locator(`[data-block="${index}"]`);
const expectSelected = (page, index) => expect(page.locator(".ring")).toHaveAttribute("data-selected-block", String(index));

async function openChoices(viewer, choices) {
  await viewer.open("choices.spvasm", Buffer.from(branchingText(choices)));
  await viewer.tab("Graph");
}

test("a click selects a block's bytes, and the graph follows the selection", async ({ page, viewer }) => {
  await openChoices(viewer, { main: 1, helper: 2 });
  await expect(page.locator("[data-block]")).toHaveCount(3);
  await expect(block(page, 2)).toContainText("merge");
  await block(page, 1).click();
  await expectSelected(page, 1);
  // OpLabel and OpBranch have two words each.
  await expect(page.locator('[data-byte][aria-selected="true"]')).toHaveCount(16);
  const offset = await page.locator('[data-byte][aria-selected="true"]').first().getAttribute("data-byte");

  await page.getByLabel("Function").selectOption("%helper");
  await expect(page.locator("[data-block]")).toHaveCount(5);
  await expect(page.locator(".ring")).toHaveCount(0);
  await viewer.goTo(offset);
  await expect(page.getByLabel("Function")).toHaveValue("%main");
  await expectSelected(page, 1);
});

test("the mouse and the keys pan and zoom", async ({ page, viewer }) => {
  await openChoices(viewer, { main: 1 });
  const box = () => block(page, 0).boundingBox();
  const expectBox = (side, value) => expect.poll(async () => Math.abs((await box())[side] - value)).toBeLessThan(2);
  const start = await box();
  await block(page, 0).hover();
  await page.mouse.down();
  await page.mouse.move(start.x + start.width / 2 + 30, start.y + start.height / 2, { steps: 3 });
  await page.mouse.up();
  await expectBox("x", start.x + 30);
  await expect(page.locator(".ring")).toHaveCount(0);
  await page.mouse.wheel(0, 50);
  await expectBox("y", start.y - 50);
  await canvas(page).press("ArrowUp");
  await expectBox("y", start.y + 30);
  await canvas(page).press("+");
  await expectBox("width", start.width * 1.3);
  await canvas(page).press("0");
  await expectBox("x", start.x);
  await canvas(page).press("PageDown");
  await expectSelected(page, 0);
});

test("a saved graph is an SVG file with every block and loop", async ({ context, page, viewer }) => {
  await viewer.open("waves.dxil", fixture("directx/waves.cs_6_8.dxil"));
  await viewer.tab("Graph");
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save SVG" }).click();
  const text = readFileSync(await (await download).path(), "utf8");
  // The viewer's own policy would refuse the file's style sheet.
  const blank = await context.newPage();
  const counts = await blank.evaluate((svg) => {
    const file = new DOMParser().parseFromString(svg, "image/svg+xml");
    return ["parsererror", ".block", ".loop", ".branch"].map((selector) => file.querySelectorAll(selector).length);
  }, text);
  expect(counts).toEqual([0, 10, 1, 15]);
});

test("a large function is drawn by window, and a larger one is refused", async ({ page, viewer }) => {
  await openChoices(viewer, { main: 4999, larger: 5000 });
  await expect(page.locator(".graph-title")).toContainText("9,999 blocks");
  await canvas(page).press("End");
  await expect(block(page, 9998)).toBeInViewport();
  expect(await page.locator("[data-block]").count()).toBeLessThan(50);
  await page.getByLabel("Function").selectOption("%larger");
  await expect(page.locator(".graph-note")).toContainText("more than 10,000 blocks");
});
