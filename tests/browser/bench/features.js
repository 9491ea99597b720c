// Each feature of the page, used as a user would. A feature that a file lacks gets no figure.
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { zipSync } from "fflate";
import { time, timeEach } from "./stopwatch.js";

/** The editor waits this long after a key. */
const TYPING_PAUSE = 200;
const DRAWN = ["body[data-state=checking], body[data-state=ready]"];
const READY = ["body[data-state=ready]"];
const LISTING = [".code .line"];

export const choose = (page, files) => page.setInputFiles("input[type=file]", files);
export const tab = (page, name) => page.locator("[role=tab]", { hasText: new RegExp(`^${name}$`) });

export const openListing = async (page, file) => ({
  listing: await time(page, () => choose(page, file), LISTING, ["[role=tab]", "^Code$"]),
});

export async function useEveryFeature(page, file) {
  const [open, validate] = await timeEach(page, () => choose(page, file), [DRAWN, READY]);
  const times = { open, validate };
  const tabs = await page.locator("[role=tab]").allTextContents();
  const show = (name, sight) => time(page, () => tab(page, name).click(), sight);

  for (const name of tabs.slice(1).filter((name) => !/^(Code|Graph|Source|Edit|Problems)/.test(name))) {
    times.reflect = Math.max(times.reflect ?? 0, await show(name, ["[role=tab][aria-selected=true]", name]));
  }
  const closed = page.locator("[role=treeitem][aria-expanded=false] .twisty").last();
  times.tree = await time(page, () => closed.click(), ["[role=treeitem][aria-expanded=true]"]);
  if (tabs.includes("Code")) times.listing = await show("Code", LISTING);
  const search = page.locator("input[type=search]");
  times.search = await time(page, () => search.fill("nowhere to be found"), [".hits p", "Nothing found"]);
  await search.blur();
  if (tabs.includes("Graph")) {
    const graph = await show("Graph", ["[data-block], .graph-title ~ .graph-note"]);
    if (await page.locator("[data-block]").count()) times.graph = graph;
  }
  if (tabs.includes("Edit")) {
    const edit = await show("Edit", [".kept pre, .kept > .caption", "."]);
    if (await page.locator("textarea").count()) Object.assign(times, { edit, assemble: await assemble(page) });
  }
  const other = path.join(path.dirname(file), `other-${path.basename(file)}`);
  if (existsSync(other)) times.diff = await compare(page, [file, other]);
  return times;
}

/** Spoils the text, and times its assembly once it is mended. */
async function assemble(page) {
  await page.locator("textarea").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("?");
  await page.locator(".unapplied").waitFor();
  return (await time(page, () => page.keyboard.press("Backspace"), [".kept:not(:has(.unapplied))"])) - TYPING_PAUSE;
}

const checked = (count) => [".list:not(:has(progress)) .fold", `\\b${count.toLocaleString("en")} shaders`];

async function compare(page, files) {
  await time(page, () => choose(page, files), checked(2));
  return time(page, () => page.locator("button", { hasText: "Compare" }).click(), [".report h2", "^(?!Working)"]);
}

/** Makes a folder and a zip of `count` copies of `file`, at `place`. */
export function makeCopies(file, count, place) {
  const names = Array.from({ length: count }, (_, index) => `${index}${path.extname(file)}`);
  const bytes = readFileSync(file);
  mkdirSync(place);
  for (const name of names) copyFileSync(file, path.join(place, name));
  writeFileSync(`${place}.zip`, zipSync(Object.fromEntries(names.map((name) => [name, bytes])), { level: 1 }));
}

export async function scan(page, count, place) {
  const zip = await time(page, () => choose(page, `${place}.zip`), checked(count));
  // One file closes the list.
  await time(page, () => choose(page, { name: "empty", mimeType: "", buffer: Buffer.alloc(0) }), ["[data-problem]", "empty"]);
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [place], dragOperationsMask: 1 };
  const drop = async () => {
    for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 40, y: 700, data });
  };
  return { zip, folder: await time(page, drop, checked(count)) };
}
