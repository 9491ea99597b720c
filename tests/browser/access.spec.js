// Ways in: links, the keyboard, small screens and assistive technology.
import AxeBuilder from "@axe-core/playwright";
import { expect, fixture, sample, test } from "./viewer.js";

test("a link names a sample and an offset", async ({ page, site, viewer }) => {
  await page.goto(`${site.url}?sample=hull.dxil&offset=0x400`);
  await viewer.ready("hull.dxil");
  await viewer.expectSelectedBytes(0x400, 1);
  await viewer.open("pixel.dxbc");
  await viewer.expectSelectedBytes(0, 0);
});

test("a link that leads nowhere says why", async ({ page, site, viewer }) => {
  await page.goto(`${site.url}?sample=hull.dxil&offset=0xFFFFFF`);
  await viewer.ready("hull.dxil");
  await expect(page.getByRole("alert")).toContainText("hull.dxil has no offset 0xFFFFFF");
  await page.goto(`${site.url}?sample=other`);
  await expect(page.getByRole("alert")).toContainText("no sample called other");
});

test("? lists the shortcuts, unless it is typed in a field", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  const list = page.getByRole("dialog", { name: "Keyboard shortcuts" });
  await page.keyboard.press("?");
  await expect(list).toContainText("Go to an offset");
  await page.keyboard.press("Escape");
  await expect(list).toBeHidden();
  await page.getByLabel("Go to offset").press("?");
  await expect(list).toBeHidden();
});

test("the panes stack below 1024 px", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  for (const [width, columns, rows] of [[1024, 3, 1], [1023, 1, 3], [400, 1, 3]]) {
    await page.setViewportSize({ width, height: 800 });
    const boxes = await page.locator(".panes > .pane").evaluateAll((panes) => panes.map((it) => it.getBoundingClientRect()));
    expect(["x", "y"].map((axis) => new Set(boxes.map((box) => box[axis])).size)).toEqual([columns, rows]);
    await expect(page.getByRole("button", { name: "Switch between light and dark" })).toBeInViewport({ ratio: 1 });
  }
});

/** What shows that a tab has its content from the worker. */
const drawn = { Code: ".quoted", Source: ".has-code", Graph: "svg text", Edit: "textarea" };

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ page, viewer }) => {
    test.setTimeout(300_000);
    await page.emulateMedia({ colorScheme });
    const found = [];
    const scan = async (screen, part = "html") => {
      const { violations } = await new AxeBuilder({ page }).include(part).options({ resultTypes: ["violations"] }).setLegacyMode().analyze();
      for (const { id, impact, nodes } of violations) {
        if (["serious", "critical"].includes(impact)) found.push(...nodes.slice(0, 3).map((it) => `${screen}: ${id}: ${it.html} ${it.failureSummary}`));
      }
    };
    await scan("welcome");
    await page.keyboard.press("?");
    await scan("shortcuts", "dialog");
    await page.keyboard.press("Escape");

    const seen = new Set();
    const blur = fixture("spirv/listings/blur.frag.spv");
    const samples = ["broken.spv", "hull.dxil", "pixel.dxbc"].map((name) => [name, sample(name), 0x64]);
    for (const [name, bytes, offset] of [["blur.spv", blur, blur.length - 12], ...samples]) {
      await viewer.open(name, bytes);
      await viewer.goTo(String(offset));
      await viewer.expectSelectedBytes(offset, 1);
      if (name === "broken.spv") await scan(name);
      for (const tab of await page.getByRole("tab").all()) {
        const title = await tab.textContent();
        if (seen.has(title)) continue;
        seen.add(title);
        await tab.click();
        await expect(page.getByRole("tabpanel").locator(drawn[title] ?? ":visible").first()).toBeVisible();
        await scan(`${name}, ${title}`, "[role=tabpanel]");
      }
    }
    expect(Object.keys(drawn).filter((title) => !seen.has(title))).toEqual([]);
    await viewer.tab("Edit");
    await page.locator("textarea").fill("ps_5_0\nmvo r0.x, l(1)");
    await expect(page.getByRole("tabpanel")).toContainText("did you mean");
    await scan("text with an error", "[role=tabpanel]");
    await page.getByRole("tab", { name: "Overview" }).click();
    await page.keyboard.press("/");
    await page.keyboard.type("SV_");
    await expect(page.locator(".hits [role=option]").first()).toBeVisible();
    await scan("search", "header");
    page.on("dialog", (dialog) => dialog.accept());
    const pair = ["link.vs_6_0.dxil", "link.bad.ps_6_0.dxil"];
    await page.setInputFiles("input[type=file]", pair.map((name) => ({ name, buffer: fixture(`directx/${name}`), mimeType: "application/octet-stream" })));
    await viewer.ready(pair[0]);
    await scan("list");
    for (const [question, answer] of [["Link", ".pin.faulty"], ["Compare", ".change"]]) {
      await page.getByRole("button", { name: question, exact: true }).click();
      await expect(page.locator(answer).first()).toBeVisible();
      await scan(question, ".report");
    }
    expect(found).toEqual([]);
  });
}
