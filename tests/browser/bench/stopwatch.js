// Times from the user's input to the end of the frame that shows the result, by the page's own clock.

/** Runs in the page. A sight is a selector, with a pattern for the element's text or without. */
function watch({ sights, press }) {
  const find = ([selector, text = ""]) =>
    [...document.querySelectorAll(selector)].find((element) => !text || new RegExp(text).test(element.textContent));
  const seen = (sight) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!find(sight)) return;
        observer.disconnect();
        resolve(find(sight));
      });
      observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
    });
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => scheduler.postTask(resolve, { priority: "user-blocking" })));
  const input = new Promise((resolve) => {
    for (const type of ["change", "click", "input", "drop"]) {
      addEventListener(type, () => resolve(performance.now()), { capture: true, once: true });
    }
  });
  const elapsed = async (start, sight) => {
    await seen(sight);
    await painted();
    return performance.now() - start;
  };
  const late = new Promise((_, reject) => setTimeout(() => reject(new Error(`Never saw ${sights}`)), 120_000));
  const times = input.then((start) => {
    if (press) seen(press).then((element) => setTimeout(() => element.click()));
    return Promise.all(sights.map((sight) => elapsed(start, sight)));
  });
  globalThis.times = Promise.race([times, late]);
}

/** The milliseconds from the input that `act` makes to each sight. `press` is clicked once it shows. */
export async function timeEach(page, act, sights, press) {
  await page.evaluate(watch, { sights, press });
  await act();
  return page.evaluate(() => globalThis.times);
}

export const time = async (page, act, sight, press) => (await timeEach(page, act, [sight], press))[0];

/** The least of each figure over several runs. */
export async function bestOf(runs, measure) {
  const best = {};
  for (let run = 0; run < runs; run++) {
    for (const [name, value] of Object.entries(await measure())) best[name] = Math.min(value, best[name] ?? Infinity);
  }
  return best;
}
