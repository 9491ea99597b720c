import { writeFileSync } from "node:fs";
import { computeModule } from "./shaders.js";
import { expect, sample, test } from "./viewer.js";

const module = computeModule(50 << 20);

async function choose(page) {
  const path = test.info().outputPath("large.spv");
  writeFileSync(path, module);
  await page.setInputFiles("input[type=file]", path);
}

const scrollToEnd = (list) => list.evaluate((element) => element.scrollTo(0, element.scrollHeight));

test("a 50 MB module scrolls to its last byte, line and row", async ({ page, viewer }) => {
  await choose(page);
  await viewer.ready("large.spv");
  await scrollToEnd(viewer.hex);
  const last = viewer.byte(module.length - 1);
  await expect(last).toBeInViewport({ ratio: 1 });

  // The wheel moves by pixels, although the scroll bar is scaled.
  const firstShown = async () => Number(await page.locator("[data-byte]").first().getAttribute("data-byte"));
  const before = await firstShown();
  await last.hover();
  await page.mouse.wheel(0, -100);
  await expect.poll(firstShown).toBe(before - 5 * 16);

  await viewer.tab("Code");
  await scrollToEnd(viewer.code);
  await viewer.code.getByText("OpReturn").click();
  await viewer.expectSelectedBytes(module.length - 8, 4);
  await expect(viewer.selectedRow).toBeInViewport();
  await expect(viewer.row("OpFunctionEnd")).toBeInViewport();
  expect(await page.locator("*").count()).toBeLessThan(4000);
});

test("a file chosen while another loads wins", async ({ page, viewer }) => {
  await choose(page);
  await viewer.open("small.dxbc", sample("pixel.dxbc"));
  await expect(page.getByRole("banner")).toContainText("ps_5_0");
  await viewer.row("ISGN").click();
  await expect(viewer.selectedRow).toContainText("Inputs");
});
