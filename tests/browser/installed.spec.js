// The site as it is deployed: its policy, offline use, updates, and life as an installed app.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { DIST, serveSite } from "./site.js";
import { expect, sample, test } from "./viewer.js";

test.use({ serviceWorkers: "allow" });

const workerOf = (page) => page.locator("html").getAttribute("data-worker");

async function expectSampleOpens(page, url) {
  await page.goto(`${url}?sample=broken.spv`);
  await expect(page.getByRole("banner")).toContainText("4 errors");
}

async function goOffline(page, site) {
  site.close();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
}

/** A copy of the build whose worker differs, sealed as Trunk would have it sealed. */
function nextBuild(worker) {
  const folder = test.info().outputPath("next");
  cpSync(DIST, folder, { recursive: true });
  cpSync(new URL("../../www/service-worker.js", import.meta.url), `${folder}/service-worker.js`);
  renameSync(`${folder}/${worker}.js`, `${folder}/worker.js`);
  renameSync(`${folder}/${worker}.bin`, `${folder}/worker_bg.wasm`);
  appendFileSync(`${folder}/worker.js`, "\n// next\n");
  const page = readFileSync(`${folder}/index.html`, "utf8");
  writeFileSync(`${folder}/index.html`, page.replace(worker, "%WORKER%").replace(/'sha256-.*?'/, "%INLINE_SCRIPTS%"));
  execFileSync("cargo", ["xtask", "seal"], { env: { ...process.env, TRUNK_STAGING_DIR: folder } });
  return pathToFileURL(`${folder}/`);
}

test("the site works offline after one visit", async ({ page }) => {
  const site = await serveSite();
  await page.goto(site.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  await goOffline(page, site);
  await expectSampleOpens(page, site.url);
});

test("a deployment replaces page and worker together, offline too", async ({ page }) => {
  test.slow();
  let folder = DIST;
  const site = await serveSite(() => folder);
  await page.goto(site.url);
  await page.evaluate(() => navigator.serviceWorker.ready);
  folder = nextBuild(await workerOf(page));
  const next = readdirSync(folder).find((name) => /^worker.*js$/.test(name)).replace(".js", "");
  expect(next).not.toBe(await workerOf(page));

  await page.goto("about:blank");
  await page.goto(site.url);
  expect(await workerOf(page)).toBe(next);
  const builds = () => page.evaluate(async () => (await caches.keys()).map((name) => `worker-${name.split(" ").pop()}`));
  await expect.poll(builds, { timeout: 30_000 }).toEqual([next]);
  await goOffline(page, site);
  await expectSampleOpens(page, site.url);
  expect(await workerOf(page)).toBe(next);
});

test("the policy stops other origins and injected scripts", async ({ page, viewer }) => {
  await viewer.open("hull.dxil");
  const other = await serveSite();
  const outcomes = await page.evaluate(async (url) => {
    const outcome = (promise) => promise.then(() => "allowed", () => "stopped");
    document.head.append(Object.assign(document.createElement("script"), { text: "window.injected = true" }));
    const image = Object.assign(new Image(), { src: `${url}icon.svg` });
    return [await outcome(fetch(url, { mode: "no-cors" })), await outcome(image.decode()), window.injected];
  }, other.url);
  other.close();
  expect(outcomes).toEqual(["stopped", "stopped", undefined]);
  expect(viewer.violations.splice(0).length).toBeGreaterThanOrEqual(3);
});

test("the manifest is sound, and a launch opens its files", async ({ page, site }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "launchQueue", { value: { setConsumer: (consume) => (window.launch = consume) } });
  });
  await page.goto(site.url);
  await expect(page.locator("body")).toHaveAttribute("data-state", "empty");
  const { errors, manifest, data } = await (await page.context().newCDPSession(page)).send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const [{ action, accept }] = JSON.parse(data).file_handlers;
  expect(new URL(action, site.url).href).toBe(manifest.scope);
  expect(Object.values(accept).flat()).toEqual(expect.arrayContaining([".spv", ".dxil", ".cso"]));
  expect((await page.request.get(manifest.icons[0].url)).ok()).toBe(true);

  await page.evaluate(async (bytes) => {
    const handle = await (await navigator.storage.getDirectory()).getFileHandle("launched.dxil", { create: true });
    await new Blob([new Uint8Array(bytes)]).stream().pipeTo(await handle.createWritable());
    window.launch({ files: [handle] });
  }, [...sample("hull.dxil")]);
  await expect(page.getByRole("banner")).toContainText(/launched\.dxil.*hs_6_1/);
});
