// The fixtures that every browser test uses: the served site, and the page as a user handles it.
import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { serveSite } from "./site.js";

export { expect };

export const sample = (name) => readFileSync(new URL(`../../www/samples/${name}`, import.meta.url));

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

export const range = (start, length) => Array.from({ length }, (_, index) => start + index);

class Viewer {
  constructor(page) {
    this.page = page;
    this.violations = [];
    this.tree = page.getByRole("tree");
    this.hex = page.getByRole("grid", { name: "Bytes" });
    this.code = page.getByRole("listbox", { name: "Code" });
    this.status = page.locator("footer");
    this.selectedRow = page.locator('[role=treeitem][aria-selected="true"]');
  }

  async open(name, buffer = sample(name)) {
    await this.page.setInputFiles("input[type=file]", { name, buffer, mimeType: "application/octet-stream" });
    await this.ready(name);
  }

  /** Drags a file or folder as the desktop does, through the browser's own input. */
  async drag(path, steps) {
    this.browser ??= await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of steps) await this.browser.send("Input.dispatchDragEvent", { type, x: 40, y: 700, data });
  }

  async ready(name) {
    await expect(this.page.locator(".file-name")).toHaveText(name);
    await expect(this.page.locator("body")).toHaveAttribute("data-state", "ready");
  }

  row(label) {
    const labelled = this.page.locator(".label").filter({ hasText: label });
    return this.page.getByRole("treeitem").filter({ has: labelled }).first();
  }

  byte(offset) {
    return this.page.locator(`[data-byte="${offset}"]`);
  }

  tab(name) {
    return this.page.getByRole("tab", { name: new RegExp(`^${name}`) }).click();
  }

  async goTo(offset) {
    await this.page.getByLabel("Go to offset").fill(offset);
    await this.page.keyboard.press("Enter");
  }

  async expectSelectedBytes(start, length) {
    const selected = this.page.locator('[data-byte][aria-selected="true"]');
    const offsets = () => selected.evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.byte)));
    await expect.poll(offsets).toEqual(range(start, length));
  }

  async expectSelectedRow(offset, length) {
    await expect(this.selectedRow).toHaveAttribute("data-offset", String(offset));
    await expect(this.selectedRow).toHaveAttribute("data-length", String(length));
  }
}

export const test = base.extend({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = await serveSite();
      await use(site);
      site.close();
    },
    { scope: "worker" },
  ],
  viewer: async ({ page, site }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const viewer = new Viewer(page);
    page.on("console", (line) => /Content.Security.Policy/.test(line.text()) && viewer.violations.push(line.text()));
    await page.goto(site.url);
    await expect(page.locator("body")).toHaveAttribute("data-state", "empty");
    await use(viewer);
    expect(viewer.violations).toEqual([]);
    expect(errors.filter((message) => !message.includes("on purpose"))).toEqual([]);
  },
});
