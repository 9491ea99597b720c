// What a first visit downloads from a server that compresses as GitHub Pages does.
import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { DIST, serveSite } from "./site.js";
import { expect, test } from "./viewer.js";

const files = () => readdirSync(DIST);
const read = (name) => readFileSync(new URL(name, DIST));
const gzipped = (names) => names.reduce((total, name) => total + gzipSync(read(name)).length, 0);

test.beforeEach(() => {
  const page = new WebAssembly.Module(read(files().find((name) => /^page.*wasm$/.test(name))));
  test.skip(WebAssembly.Module.customSections(page, "name").length > 0, "The site was built without wasm-opt");
});

test("the page takes a file after at most 250 KB", async ({ page }) => {
  const [site, fetched] = [await serveSite(), new Set()];
  await page.route("**/*", (route) => {
    const name = route.request().url().slice(site.url.length) || "index.html";
    if (name.startsWith("worker-")) return;
    fetched.add(name);
    return route.continue();
  });
  await page.goto(site.url);
  await page.getByRole("button", { name: "hull.dxil" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-state", "loading");
  site.close();
  expect(gzipped([...fetched])).toBeLessThanOrEqual(250_000);
});

test("the whole site is at most 1 MB", () => {
  expect(gzipped(files())).toBeLessThanOrEqual(1_000_000);
});
