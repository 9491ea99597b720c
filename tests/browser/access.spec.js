// Ways in: links, the keyboard, small screens and assistive technology.
import AxeBuilder from "@axe-core/playwright";
import { expect, sample, test } from "./viewer.js";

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
    for (const name of ["broken.spv", "hull.dxil", "pixel.dxbc"]) {
      await viewer.open(name);
      await viewer.goTo("0x64");
      await viewer.expectSelectedBytes(0x64, 1);
      if (seen.size === 0) await scan(name);
      for (const tab of await page.getByRole("tab").all()) {
        const title = await tab.textContent();
        if (seen.has(title)) continue;
        seen.add(title);
        await tab.click();
        await page.waitForTimeout(300);
        await scan(`${name}, ${title}`, "[role=tabpanel]");
      }
    }
    await page.keyboard.press("/");
    await page.keyboard.type("SV_");
    await expect(page.locator(".hits [role=option]").first()).toBeVisible();
    await scan("search", "header");
    const files = ["hull.dxil", "broken.spv"].map((name) => ({ name, buffer: sample(name), mimeType: "application/octet-stream" }));
    await page.setInputFiles("input[type=file]", files);
    await viewer.ready("hull.dxil");
    await scan("list");
    expect(found).toEqual([]);
  });
}
