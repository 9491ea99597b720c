import { Op, instructions, partBody } from "./shaders.js";
import { expect, fixture, sample, test } from "./viewer.js";

const hull = sample("hull.dxil");
const broken = sample("broken.spv");
const GLSL_REFLECT = 71;
const reflect = [...instructions(broken)].find(({ opcode, words }) => opcode === Op.ExtInst && words[4] === GLSL_REFLECT);

test("a tree row selects its bytes", async ({ viewer }) => {
  await viewer.open("hull.dxil");
  await viewer.row("Header").click();
  await viewer.row("Checksum").click();
  await viewer.expectSelectedBytes(4, 16);
  await viewer.row("HASH").click();
  await viewer.expectSelectedBytes(partBody(hull, "HASH") - 8, 28);
});

test("a byte selects its field in the tree", async ({ viewer }) => {
  await viewer.open("hull.dxil");
  await viewer.byte(25).click();
  await viewer.expectSelectedRow(24, 4);
  await viewer.expectSelectedBytes(24, 4);
  await expect(viewer.status).toContainText(`u32 ${hull.length}`);
});

test("dragging over bytes selects them, and they copy", async ({ page, context, viewer }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await viewer.open("hull.dxil");
  await viewer.byte(0).dragTo(viewer.byte(2));
  await viewer.expectSelectedBytes(0, 3);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await page.getByRole("button", { name: "Copy hex" }).click();
  await expect.poll(clipboard).toBe("44 58 42");
  await page.getByRole("button", { name: "Copy C array" }).click();
  await expect.poll(clipboard).toMatch(/\[3\] = \{\s+0x44, 0x58, 0x42,\s+\};/);
});

test("characters select their bytes", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  const characters = page.locator('[data-characters="0"]');
  const { x, y, width } = await characters.boundingBox();
  const middleOf = (column) => [x + ((column + 0.5) * width) / 16, y + 10];
  await page.mouse.click(...middleOf(3));
  await expect(characters.locator(".selected")).toHaveText("DXBC");
  await page.mouse.move(...middleOf(2));
  await page.mouse.down();
  await page.mouse.move(...middleOf(15), { steps: 3 });
  await page.mouse.up();
  await viewer.expectSelectedBytes(2, 14);
});

test("a matrix square selects its byte, and the byte its row", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  await viewer.tab("Pipeline state");
  // A hull shader's last table is its inputs against its patch constants, and it ends PSV0.
  const body = partBody(hull, "PSV0");
  const end = body + hull.readUInt32LE(body - 4);
  const matrix = page.locator(".matrix").last();
  const [rows, columns] = [await matrix.locator("[data-row]").count(), await matrix.locator(".letters code").count()];
  const rowSize = 4 * Math.ceil(columns / 32);
  const start = end - rows * rowSize;
  const offset = hull.findLastIndex((byte, at) => at < end && byte !== 0);
  const bit = 31 - Math.clz32(hull[offset]);
  const [row, column] = [Math.floor((offset - start) / rowSize), ((offset - start) % rowSize) * 8 + bit];

  await matrix.locator(`[data-row="${row}"] .set[data-column="${column}"]`).click();
  await viewer.expectSelectedBytes(offset, 1);
  await viewer.expectSelectedRow(start + row * rowSize, rowSize);
  await expect(viewer.status).toContainText(`bit ${bit}`);

  await viewer.byte(offset - 2 * rowSize).click();
  await expect(matrix.locator(".chosen")).toHaveAttribute("data-row", String(row - 2));
});

test("a table cell selects its bytes, and the bytes their cell", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  await viewer.tab("Signatures");
  const firstElement = partBody(hull, "ISG1") + 8;
  const cells = page.locator("tbody tr").first().locator("td");
  await cells.nth(1).click();
  await viewer.expectSelectedBytes(firstElement + 8, 4);
  await viewer.byte(firstElement + 20).click();
  await expect(cells.nth(2)).toHaveAttribute("aria-current", "true");
});

test("a problem selects its operand everywhere", async ({ page, viewer }) => {
  await viewer.open("broken.spv");
  await page.locator("[data-problem]").filter({ hasText: "Reflect" }).click();
  const normal = reflect.offset + 4 * 6;
  await viewer.expectSelectedBytes(normal, 4);
  await viewer.expectSelectedRow(normal, 4);
  await expect(viewer.code.locator(".chosen.faulty")).toHaveText("%n");
});

test("an id leads to its definition, and Back returns", async ({ page, viewer }) => {
  await viewer.open("broken.spv");
  await viewer.tab("Code");
  await viewer.goTo(String(reflect.offset));
  const line = viewer.code.getByRole("option", { selected: true });
  await line.getByText("%v3float").dblclick();
  await expect(line).toContainText("%v3float = OpTypeVector");
  await page.goBack();
  await viewer.expectSelectedBytes(reflect.offset + 4, 4);
});

test("search finds names, ids and bytes", async ({ page, viewer }) => {
  await viewer.open("broken.spv");
  const search = async (query, shown) => {
    await page.getByRole("combobox", { name: "Search" }).fill(query);
    await expect(page.getByRole("listbox", { name: "Matches" }).getByRole("option").first()).toContainText(shown);
    await page.keyboard.press("Enter");
  };
  await search("FOGCOL", "fogColour");
  await viewer.expectSelectedBytes(broken.indexOf("fogColour"), 12);
  await search(`%${reflect.words[2]}`, "Reflect");
  await viewer.expectSelectedBytes(reflect.offset + 8, 4);
  await search("02 23 07", "02 23 07");
  await viewer.expectSelectedBytes(1, 3);
});

test("the keyboard walks the tree and the bytes", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  await viewer.tree.focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await viewer.expectSelectedBytes(4, 16);
  await page.keyboard.press("g");
  await page.keyboard.type("0x21\n");
  await viewer.expectSelectedBytes(0x21, 1);
  await page.keyboard.press("Shift+ArrowDown");
  await viewer.expectSelectedBytes(0x21, 17);
});

test("another target environment is checked at once", async ({ page, viewer }) => {
  const module = Buffer.from(broken);
  module.writeUInt32LE(0x00010300, 4);
  await viewer.open("version-1.3.spv", module);
  const versionProblem = page.locator("[data-problem]").filter({ hasText: "1.3" });
  await expect(versionProblem).toHaveCount(0);
  await page.getByLabel("Rules").selectOption("vulkan1.0");
  await versionProblem.click();
  await viewer.expectSelectedBytes(4, 4);
});

test("the theme switches, and is remembered", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(243, 244, 247)");
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(20, 22, 27)");
});

test("a source line leads to its instructions, and an instruction to its line", async ({ page, viewer }) => {
  const module = fixture("spirv/listings/blur.frag.spv");
  await page.setViewportSize({ width: 1280, height: 900 });
  await viewer.open("blur.frag.spv", module);
  await viewer.tab("Source");
  const source = page.getByRole("listbox", { name: "Source" });
  await source.getByText("sum += tap(i)").click();
  const line = [...instructions(module)].find(({ opcode, words }) => opcode === Op.Line && words[2] === 12);
  await viewer.expectSelectedBytes(line.offset, 16);
  await expect(viewer.code.locator(".related").filter({ hasText: "OpFunctionCall" })).toBeVisible();

  await viewer.goTo(String([...instructions(module)].findLast(({ opcode }) => opcode === Op.Store).offset));
  await expect(source.getByRole("option", { selected: true })).toContainText("colour = sum");
});

test("U lists the uses of an id", async ({ page, viewer }) => {
  await viewer.open("broken.spv");
  await viewer.goTo(String(reflect.offset + 8));
  await viewer.expectSelectedBytes(reflect.offset + 8, 1);
  await page.keyboard.press("u");
  await expect(page.getByRole("listbox", { name: "Matches" }).getByRole("option")).toHaveText([/Reflect/, /OpStore/]);
});

test("the selected row is explained, whichever pane chose it", async ({ page, viewer }) => {
  await viewer.open("pixel.dxbc");
  const line = page.locator("footer [aria-live]");
  await viewer.tree.focus();
  for (const key of ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expect(line).toContainText("Checksum A variant of MD5");
  await viewer.byte(24).click();
  await expect(line).toContainText("File size The container's length");
});

test("the code has its source lines among it", async ({ viewer }) => {
  const module = fixture("spirv/listings/blur.frag.spv");
  await viewer.open("blur.frag.spv", module);
  await viewer.goTo(String([...instructions(module)].find(({ opcode }) => opcode === Op.FunctionCall).offset));
  await viewer.tab("Code");
  await expect(viewer.code.locator(".quoted").first()).toBeVisible();
  await expect(viewer.code.locator('[aria-selected="true"]')).toBeInViewport();
  await expect(viewer.code.locator('[aria-selected="true"]')).toContainText("OpFunctionCall");
  const quote = viewer.code.locator(".quoted").filter({ hasText: "tap(i)" }).first();
  await quote.click();
  await expect(quote.locator("+ .line")).toHaveAttribute("aria-selected", "true");
});

test("a problem that opens the code finds its line among the source", async ({ page, viewer }) => {
  await viewer.open("blur.frag.spv", fixture("spirv/listings/blur.frag.spv"));
  await page.locator("[data-problem]").filter({ hasText: "Argument 1" }).click();
  await expect(viewer.code.locator('.related[aria-selected="true"]')).toContainText("OpFunctionCall");
  await expect(viewer.code.locator("#code-cursor")).toBeInViewport();
});
