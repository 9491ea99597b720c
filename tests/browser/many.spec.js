import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";
import { computeModule } from "./shaders.js";
import { expect, sample, test } from "./viewer.js";

const rows = (page) => page.getByRole("listbox", { name: "Shaders" }).getByRole("option");
const file = (name, buffer) => ({ name, buffer: Buffer.from(buffer), mimeType: "application/octet-stream" });

test("a zip of 2,000 shaders is browsed while it is checked, and filtered", async ({ page, viewer }) => {
  const shader = (index) => (index % 400 === 399 ? sample("broken.spv") : computeModule(30_000, `main${index}`));
  const files = Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`shaders/${index}.spv`, shader(index)]));
  // From inside the page, since the checking can be over before a click from outside arrives.
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      const cancel = document.querySelector("progress[value] + button");
      if (!cancel) return;
      observer.disconnect();
      cancel.click();
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  await page.setInputFiles("input[type=file]", file("all.zip", zipSync(files, { level: 1 })));
  await expect(page.locator(".fold")).toContainText(/2,000 shaders.*not checked/);
  await page.getByRole("button", { name: "Resume" }).click();
  await rows(page).nth(3).click();
  await viewer.ready("all.zip › shaders/3.spv");

  await page.getByLabel("Only invalid").check();
  await expect(rows(page)).toHaveText([/399.*4 errors/, /799.*duplicate/, /1199/, /1599/, /1999/]);
  await rows(page).last().click();
  await viewer.ready("all.zip › shaders/1999.spv");
  await expect(page.locator("[data-problem]")).toHaveCount(4);
});

test("several files sort, keep their places, export, and a bad one stops nothing", async ({ page, viewer }) => {
  await page.setInputFiles("input[type=file]", [
    file("a.dxil", sample("hull.dxil")),
    file("=1+1.hlsl", "float4 main() : SV_Target;"),
    file("c.dxbc", sample("pixel.dxbc")),
  ]);
  await viewer.ready("a.dxil");
  await viewer.tab("Signatures");
  await viewer.byte(25).click();
  await viewer.expectSelectedBytes(24, 4);
  await rows(page).nth(1).click();
  await expect(page.locator("[data-problem]")).toContainText("HLSL source");
  await rows(page).nth(0).click();
  await viewer.expectSelectedBytes(24, 4);
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Signatures");

  await page.getByRole("button", { name: "Size" }).click();
  await expect(rows(page)).toHaveText([/a.dxil.*hull/, /c.dxbc.*pixel/, /hlsl.*1 error/]);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export CSV" }).click();
  expect(readFileSync(await (await download).path(), "utf8").split("\n")[3]).toBe("'=1+1.hlsl,,,0,1,1,");
});

test("a dropped folder lists its shaders, and passes over the rest", async ({ page, viewer }) => {
  const folder = test.info().outputPath("game");
  mkdirSync(`${folder}/deep`, { recursive: true });
  writeFileSync(`${folder}/notes.txt`, "no shader");
  writeFileSync(`${folder}/deep/engine.bin`, Buffer.concat([Buffer.alloc(7), sample("pixel.dxbc"), sample("hull.dxil")]));
  await viewer.drag(folder, ["dragEnter", "dragOver", "drop"]);
  await expect(rows(page)).toHaveText([/game\/deep\/engine.bin @ 0x7DXBC/, /engine.bin @ .*DXIL/]);
});

test("pasted hex opens like a file", async ({ page, context, viewer }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), sample("pixel.dxbc").toString("hex"));
  await page.keyboard.press("ControlOrMeta+v");
  await viewer.ready("Pasted text › line 1");
  await expect(page.getByRole("banner")).toContainText("Checksum valid");
});
