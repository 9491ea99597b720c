// Scrolls, selects, expands and searches from the moment that a file is drawn, while it is validated.
import { choose, tab } from "./features.js";

const NOTCH = 120;
const NOTCHES = 30;

/** Runs in the page. Counts the frames in which the rows under the wheel stop short of an edge. */
function countBlankFrames() {
  globalThis.blankFrames = 0;
  let wheeled;
  addEventListener("wheel", ({ target }) => (wheeled = target.closest(".scroller")), { capture: true, passive: true });
  addEventListener("click", () => (wheeled = null), { capture: true });
  const isBlank = (list) => {
    const [frame, rows] = [list, list.querySelector(".window > div")].map((element) => element.getBoundingClientRect());
    return list.scrollTop > 0 && (rows.top > frame.top + 1 || rows.bottom < frame.top + list.clientHeight - 1);
  };
  const look = () => {
    globalThis.blankFrames += [...document.querySelectorAll(".scroller")].some((list) => list === wheeled && isBlank(list));
    // After the frame, so that this forces no layout.
    requestAnimationFrame(() => setTimeout(look));
  };
  look();
}

async function wheelAndClick(page, selector) {
  const box = await page.locator(selector).boundingBox();
  const [x, y] = [box.x + 150, box.y + box.height / 2];
  await page.mouse.move(x, y);
  for (let notch = 0; notch < NOTCHES; notch++) await page.mouse.wheel(0, NOTCH);
  await page.locator(selector).evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
  await page.waitForTimeout(100);
  await page.mouse.click(x, y);
}

function longestTask(trace) {
  const events = JSON.parse(trace).traceEvents;
  const mains = events.filter((event) => event.args?.name === "CrRendererMain");
  const tasks = events.filter((task) => task.name === "RunTask" && mains.some(({ pid, tid }) => pid === task.pid && tid === task.tid));
  const longest = (key) => tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000;
  return { task: longest("dur"), taskCpu: longest("tdur") };
}

export async function browse(page, file) {
  const browser = page.context().browser();
  await page.evaluate(countBlankFrames);
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await choose(page, file);
  await tab(page, "Code").click();
  await page.locator("input[type=search]").fill("OpReturnValue");
  await wheelAndClick(page, "[role=grid]");
  await wheelAndClick(page, ".code");
  await wheelAndClick(page, "[role=tree]");
  await page.locator("body[data-state=ready]").waitFor();
  const elements = await page.locator("*").count();
  return { ...longestTask(await browser.stopTracing()), elements, blankFrames: await page.evaluate(() => globalThis.blankFrames) };
}
