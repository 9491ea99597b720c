// `npm run bench -- FOLDER` times the site in dist/ on the shaders in FOLDER, and prints Markdown.
import { existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { contextOptions, launchOptions } from "../chromium.js";
import { serveSite } from "../site.js";
import { browse } from "./browsing.js";
import { makeCopies, openListing, scan, useEveryFeature } from "./features.js";
import { spirvVal, visualizer } from "./peers.js";
import { bestOf } from "./stopwatch.js";

const SHAPES = ["functions", "deep"];
/** Each is one kind of shader, from small to large. */
const SERIES = [
  ...SHAPES.map((shape) => [0.1, 1, 10, 50].map((size) => `${shape}-${size}.spv`)),
  ...["dxbc", "dxil", "d3d9", "rts0"].map((format) => [`small.${format}`, `large.${format}`]),
];
const FEATURES = ["open", "validate", "tree", "listing", "reflect", "search", "graph", "edit", "assemble", "diff"];
const COPIES = [20, 200];

const folder = path.resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");
const at = (name) => path.join(folder, name);
const present = (names) => names.filter((name) => existsSync(at(name)));
if (present(SERIES.flat()).length === 0) throw new Error(`${folder} has none of ${SERIES.flat().join(", ")}`);

const [site, browser] = await Promise.all([serveSite(), chromium.launch(launchOptions)]);

/** On a first visit, with no compiled code to reuse, once the workers have started. */
async function visit(use) {
  const page = await browser.newPage(contextOptions);
  page.setDefaultTimeout(120_000);
  await page.goto(site.url);
  while (page.workers().length < 3) await page.waitForEvent("worker");
  await page.waitForTimeout(100);
  // This waits for whatever they are still doing.
  await Promise.all(page.workers().map((worker) => worker.evaluate(() => 0)));
  return use(page).finally(() => page.close());
}

const figure = (value, digits = 0) => value?.toLocaleString("en", { maximumFractionDigits: digits }) ?? "–";
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
function printHead(...titles) {
  console.log();
  [titles, titles.map(() => "---")].forEach(printRow);
}

const growths = [];
/** Notes how many times as long each feature takes on ten times the input. */
function noteGrowth(small, large) {
  for (const [feature, time] of Object.entries(large.times).filter(([feature]) => small?.times[feature])) {
    const growth = (time / small.times[feature]) ** (1 / Math.log10(large.size / small.size));
    if (large.size > 2 * small.size) growths.push({ growth, where: `${feature}, ${large.name}` });
  }
}

async function printFeatures() {
  const all = {};
  printHead("Page, ms", "KB", ...FEATURES);
  for (const names of SERIES.map(present)) {
    let smaller;
    for (const name of names) {
      const { size } = statSync(at(name));
      const times = await bestOf(name.endsWith("-10.spv") ? 3 : 1, () => visit((page) => useEveryFeature(page, at(name))));
      printRow([name, figure(size / 1000), ...FEATURES.map((feature) => figure(times[feature]))]);
      noteGrowth(smaller, (smaller = { name, size, times }));
      all[name] = times;
    }
  }
  return all;
}

async function printScans() {
  const scratch = mkdtempSync(path.join(tmpdir(), "shaderscope-"));
  printHead("Page: found and checked, ms", ...COPIES.flatMap((count) => [`zip of ${count}`, `folder of ${count}`]));
  for (const name of present(SERIES.slice(1).map(([smallest]) => smallest))) {
    const runs = [];
    for (const size of COPIES) {
      const place = path.join(scratch, `${size}-${name}`);
      makeCopies(at(name), size, place);
      runs.push({ name, size, times: await visit((page) => scan(page, size, place)) });
    }
    printRow([name, ...runs.flatMap(({ times }) => [figure(times.zip), figure(times.folder)])]);
    noteGrowth(...runs);
  }
  rmSync(scratch, { recursive: true });
}

function printTarget(work, ours, beside, result, target, holds) {
  printRow([work, ours, beside, result, target, holds === undefined ? "–" : holds ? "yes" : "**no**"]);
}

function printRatio(work, ours, peerName, peer, least) {
  const [beside, ratio] = peer ? [`${figure(peer)} ms`, `${figure(peer / ours, 1)}x`] : ["not found", "–"];
  printTarget(work, `${figure(ours)} ms`, `${peerName} ${beside}`, ratio, `${least}x`, peer && peer / ours >= least);
}

async function printTargets(times) {
  const [tiny, medium, large, huge] = [0.1, 1, 10, 50].map((size) => present(SHAPES.map((shape) => `${shape}-${size}.spv`)));
  printHead("Page", "Ours", "Beside", "Ratio", "Target", "Holds");
  for (const name of large) {
    const { peer } = await bestOf(2, () => spirvVal(at(name)));
    printRatio(`File chosen to verdict, ${name}`, times[name].validate, "spirv-val", peer, 5);
    printRatio(`File chosen to tree and hex, ${name}`, times[name].open, "spirv-val", peer, 20);
  }
  for (const name of tiny) {
    const { listing } = await bestOf(3, () => visit((page) => openListing(page, at(name))));
    const { peer } = await bestOf(2, () => visualizer(browser, at(name)));
    printRatio(`File chosen to listing, ${name}`, listing, "SPIRV-Visualizer", peer, 50);
  }
  const small = medium[0] && (await visit((page) => browse(page, at(medium[0]))));
  for (const name of huge) {
    const { task, taskCpu, blankFrames, elements } = await visit((page) => browse(page, at(name)));
    printTarget(`Longest task while browsing, ${name}`, `${figure(task)} ms`, `${figure(taskCpu)} ms of it on the CPU`, "–", "50 ms", task <= 50);
    printTarget(`Frames with blank rows, ${name}`, blankFrames, "–", "–", 0, blankFrames === 0);
    if (!small) continue;
    const ratio = elements / small.elements;
    printTarget(`Elements, ${name}`, figure(elements), `${figure(small.elements)} for ${medium[0]}`, `${figure(ratio, 2)}x`, "at most 1.25x", ratio <= 1.25);
  }
  const [worst] = growths.sort((a, b) => b.growth - a.growth);
  if (worst) printTarget("Worst growth for ten times the input", worst.where, "–", `${figure(worst.growth, 1)}x`, "at most 13x", worst.growth <= 13);
}

try {
  const times = await printFeatures();
  await printScans();
  await printTargets(times);
} finally {
  await browser.close();
  site.close();
}
