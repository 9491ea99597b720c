import { writeFileSync } from "node:fs";
import { branchingText, computeModule } from "./shaders.js";
import { expect, sample, test } from "./viewer.js";

test("a file dragged from the desktop opens", async ({ page, viewer }) => {
  const path = test.info().outputPath("dragged.bin");
  writeFileSync(path, sample("hull.dxil"));
  await viewer.drag(path, ["dragEnter", "dragOver"]);
  await expect(page.getByText("Drop to open")).toBeVisible();
  await viewer.drag(path, ["drop"]);
  await viewer.ready("dragged.bin");
  await expect(page.getByText("Drop to open")).toBeHidden();
  await expect(page.getByRole("banner")).toContainText("hs_6_1");
  await expect(viewer.byte(0)).toHaveText("44");
});

for (const [name, badge] of [["hull.dxil", "hs_6_1"], ["pixel.dxbc", "ps_5_0"], ["broken.spv", "4 errors"]]) {
  test(`the sample ${name} opens with one click`, async ({ page, viewer }) => {
    await page.getByRole("button", { name }).click();
    await viewer.ready(name);
    await expect(page.getByRole("banner")).toContainText(badge);
  });
}

test("opening and exploring files makes no network request", async ({ page, context, viewer }) => {
  await expect.poll(() => page.workers().length).toBe(3);
  const requests = [];
  context.on("request", (request) => requests.push(request.url()));
  for (const name of ["hull.dxil", "pixel.dxbc", "broken.spv"]) {
    await viewer.open(name);
    await viewer.byte(8).click();
    await expect(viewer.selectedRow).toBeVisible();
  }
  expect(requests.filter((url) => !url.startsWith("blob:"))).toEqual([]);
});

const refusals = [
  ["empty", Buffer.alloc(0), "file/empty", "empty"],
  ["text", Buffer.from("float4 main() : SV_Target {\r\n  return 1;\r\n}\r\n"), "file/text", "text"],
  ["unknown", Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1, 2, 3]), "file/unknown-format", "89 50 4E 47"],
];
for (const [kind, bytes, code, cause] of refusals) {
  test(`a file that is ${kind} gets its cause, and its bytes`, async ({ page, viewer }) => {
    await viewer.open("file.spv", bytes);
    await expect(page.locator(`[data-problem="${code}"]`)).toContainText(cause);
    await expect(page.locator("[data-byte]")).toHaveCount(bytes.length);
  });
}

test("a cut file keeps what was readable", async ({ page, viewer }) => {
  await viewer.open("cut.dxil", sample("hull.dxil").subarray(0, 700));
  await expect(page.locator(".problem.error").first()).toContainText("700");
  await viewer.tab("Signatures");
  await expect(page.getByRole("cell", { name: "POSITION" }).first()).toBeVisible();
});

test("markup in a shader and in its file's name stays text", async ({ page, viewer }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await viewer.open(`${markup}.spv`, computeModule(100, `${markup}\x1b[2J`));
  await viewer.tab("Code");
  await expect(viewer.code).toContainText(`${markup}\\u{1b}[2J`);
  await expect(page.locator("img")).toHaveCount(0);
});

// The browser's build decodes text with another library than the command's.
const text = branchingText({ main: 1 }).replace('OpName %main "main"', 'OpName %main "größe𝛑"');
const encodings = {
  "UTF-8 with a mark": Buffer.from(`\ufeff${text}`),
  "UTF-16LE": Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16BE": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-8 with a stray byte": Buffer.concat([Buffer.from("; \xe9\n", "latin1"), Buffer.from(text)]),
};
for (const [encoding, bytes] of Object.entries(encodings)) {
  test(`assembly text in ${encoding} opens`, async ({ viewer }) => {
    await viewer.open("text.spvasm", bytes);
    await viewer.tab("Code");
    await expect(viewer.code).toContainText('"größe𝛑"');
  });
}
