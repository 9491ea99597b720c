import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { partBody } from "./shaders.js";
import { expect, sample, test } from "./viewer.js";

async function saved(page, button = "Save…") {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  return (await download).path();
}

async function retype(page, from, to) {
  const listing = page.getByRole("textbox", { name: "Listing" });
  await expect(listing).toHaveValue(new RegExp(from));
  await listing.evaluate((area, from) => {
    area.focus();
    area.setSelectionRange(area.value.indexOf(from), area.value.indexOf(from) + from.length);
  }, from);
  await page.keyboard.type(to);
}

test("an invalid module is mended in the listing, and saved", async ({ page, viewer }) => {
  const module = Buffer.from(readFileSync(new URL("../fixtures/spirv/listings/debug-printf.comp.spv", import.meta.url)));
  const valid = Buffer.from(module);
  const memoryModel = module.indexOf(Buffer.from([14, 0, 3, 0]));
  module.writeUInt32LE(2, memoryModel + 8);
  await viewer.open("invalid.spv", module);
  await expect(page.locator(".problem.error").first()).toBeVisible();
  await viewer.tab("Edit");
  await expect(page.locator(".mark").first()).toBeVisible();
  const lines = (await page.getByLabel("Listing").inputValue()).split("\n");
  const line = String(1 + lines.findIndex((text) => text.includes("OpMemoryModel")));
  await expect(page.locator(".mark")).toHaveAttribute("data-line", line);

  await retype(page, "Logical OpenCL", "Logical GLSL45");
  await expect(page.getByRole("alert")).toContainText(`Line ${line}: GLSL45 is no known Memory model; did you mean GLSL450?`);
  await page.keyboard.type("0");
  await expect(page.getByRole("tab", { name: "Problems" })).toHaveText("Problems 0");
  await expect(page.locator(".mark")).toHaveCount(0);

  const path = await saved(page);
  expect(readFileSync(path).equals(valid)).toBe(true);
  if (process.env.SPIRV_TOOLS_PREFIX) execFileSync(`${process.env.SPIRV_TOOLS_PREFIX}/bin/spirv-val`, [path]);
});

test("typed bytes keep a container signed, and undo and redo", async ({ page, viewer }) => {
  const name = sample("hull.dxil").indexOf("DATA");
  await viewer.open("hull.dxil");
  await viewer.goTo(String(name));
  await viewer.expectSelectedBytes(name, 1);
  await page.getByRole("button", { name: "Overwrite" }).click();
  await page.keyboard.type("4c4f");
  await viewer.tab("Signatures");
  const cell = (text) => page.getByRole("cell", { name: text }).first();
  await expect(cell("LOTA")).toBeVisible();
  await expect(page.getByRole("banner")).toContainText("Checksum valid");
  await page.keyboard.press("Control+z");
  await expect(cell("LATA")).toBeVisible();
  await page.getByRole("button", { name: "Redo" }).click();
  await expect(cell("LOTA")).toBeVisible();
});

test("parts are saved, removed and added, and unsaved edits are not lost", async ({ page, viewer }) => {
  const hull = sample("hull.dxil");
  await viewer.open("hull.dxil");
  await viewer.row("HASH").click();
  const body = partBody(hull, "HASH");
  expect(readFileSync(await saved(page, "Save part")).equals(hull.subarray(body, body + 20))).toBe(true);
  await page.getByRole("button", { name: "Remove" }).click();
  await expect(viewer.row("HASH")).toHaveCount(0);

  page.once("dialog", (dialog) => dialog.accept("PRIV"));
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Add part…" }).click();
  await (await chooser).setFiles({ name: "notes", mimeType: "text/plain", buffer: Buffer.from("mine") });
  await expect(viewer.row("PRIV")).toBeVisible();

  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.setInputFiles("input[type=file]", { name: "other", mimeType: "text/plain", buffer: sample("pixel.dxbc") });
  expect(await asked).toContain("not saved");
  // Workers start in any order, so each is stopped in turn.
  const notices = [];
  for (const worker of page.workers()) {
    await worker.evaluate(() => void setTimeout(() => { throw new Error("on purpose"); }));
    notices.push(await page.locator(".notice", { hasText: "A worker stopped" }).textContent());
    await page.getByRole("button", { name: "Dismiss" }).click();
    await viewer.ready("hull.dxil");
  }
  expect(notices.join()).toContain("with any edits");

  const file = readFileSync(await saved(page));
  expect(file.toString("latin1", partBody(file, "PRIV"))).toBe("mine");
  await viewer.open("again.dxil", file);
  await expect(page.getByRole("banner")).toContainText("Checksum valid");
});
