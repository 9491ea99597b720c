// The page over a long day: many files, impatient users, and workers that die.
import { writeFileSync } from "node:fs";
import { branchingText, computeModule } from "./shaders.js";
import { expect, sample, test } from "./viewer.js";

/** Runs in the page, before its own code. */
function spy() {
  addEventListener("TrunkApplicationStarted", ({ detail }) => (globalThis.exports = detail.wasm));
  const unanswered = new Map();
  globalThis.isQuiet = () => [...unanswered.values()].every((count) => count === 0);
  globalThis.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => this.count(data, -1));
    }
    count(message, change) {
      if (message instanceof Uint8Array) unanswered.set(this, (unanswered.get(this) ?? 0) + change);
    }
    postMessage(message) {
      this.count(message, 1);
      super.postMessage(message);
    }
    terminate() {
      unanswered.delete(this);
      super.terminate();
    }
  };
}

/** Runs in the page. Its memory never shrinks, so this fills the free part to see what is in use. */
function bytesInUse() {
  const { memory, __wbindgen_malloc: take, __wbindgen_free: give } = globalThis.exports;
  const [size, block, blocks] = [memory.buffer.byteLength, 256, []];
  while (memory.buffer.byteLength === size) blocks.push(take(block, 8));
  for (const address of blocks) give(address, block, 8);
  // The allocator adds 8 bytes to each.
  return size - blocks.length * (block + 8);
}

/** Runs in the page, where no round trip slows it. Each file closes the one before. */
async function openInTurn({ shaders, count }) {
  const input = document.querySelector("input[type=file]");
  const until = async (holds) => {
    while (!holds()) await scheduler.postTask(() => {}, { priority: "background" });
  };
  for (let index = 0; index < count; index++) {
    const [name, chosen] = [`${index}.bin`, new DataTransfer()];
    chosen.items.add(new File([Uint8Array.from(shaders[index % shaders.length])], name));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
    await until(() => document.querySelector(".file-name")?.textContent === name && document.body.dataset.state === "ready");
    const tabs = document.querySelectorAll("[role=tab]");
    tabs[Math.floor(index / shaders.length) % tabs.length].click();
    // A busy worker would be replaced, and what it had leaked would go with it.
    await new Promise((resolve) => setTimeout(resolve));
    await until(globalThis.isQuiet);
  }
}

test("opening and closing 500 files does not grow the memory", async ({ page, viewer }) => {
  test.slow();
  await page.addInitScript(spy);
  await page.reload();
  const browser = await page.context().newCDPSession(page);
  const shaders = ["hull.dxil", "pixel.dxbc", "broken.spv"].map((name) => [...sample(name)]);
  const measureAfter = async (count) => {
    await page.evaluate(openInTurn, { shaders, count });
    await viewer.open("pixel.dxbc");
    await expect.poll(() => page.workers().length).toBe(3);
    for (let round = 0; round < 3; round++) await browser.send("HeapProfiler.collectGarbage");
    const pageMemory = await page.evaluate(bytesInUse);
    const workerMemories = await Promise.all(page.workers().map((it) => it.evaluate("wasm_bindgen.initSync().memory.buffer.byteLength")));
    const { usedSize } = await browser.send("Runtime.getHeapUsage");
    return { ...(await browser.send("Memory.getDOMCounters")), usedSize, pageMemory, workerMemory: workerMemories.reduce((a, b) => a + b) };
  };
  const [before, after] = [await measureAfter(50), await measureAfter(500)];
  expect(Math.min(before.pageMemory, before.workerMemory)).toBeGreaterThan(0);
  // Each allowance is far less than one leaked node, listener or sample for each file.
  const allowed = { nodes: 50, jsEventListeners: 10, usedSize: 500_000, pageMemory: 50_000, workerMemory: 300_000 };
  for (const [what, growth] of Object.entries(allowed)) expect(after[what] - before[what], what).toBeLessThan(growth);
});

test("a file dropped during a load wins", async ({ page, viewer }) => {
  const [large, small] = ["large.spv", "small.dxbc"].map((name) => test.info().outputPath(name));
  writeFileSync(large, computeModule(100));
  writeFileSync(small, sample("pixel.dxbc"));
  await expect.poll(() => page.workers().length).toBe(3);
  // No file is large enough to be still loading on every machine.
  const stuck = page.workers();
  for (const worker of stuck) await worker.evaluate(() => void (globalThis.FileReaderSync.prototype.readAsArrayBuffer = () => { for (;;); }));
  await viewer.drag(large, ["dragEnter", "dragOver", "drop"]);
  await expect(page.locator("body")).toHaveAttribute("data-state", "loading");
  await viewer.drag(small, ["dragEnter", "dragOver", "drop"]);
  await viewer.ready("small.dxbc");
  await expect(page.getByRole("banner")).toContainText("ps_5_0");
  // The list's worker was given no file.
  await expect.poll(() => page.workers().filter((worker) => stuck.includes(worker)).length).toBe(1);
});

const deaths = {
  fails: () => void setTimeout(() => { throw new Error("on purpose"); }),
  "ends without a word": () => void setTimeout(() => close()),
};
for (const [death, kill] of Object.entries(deaths)) {
  test(`a worker that ${death} is reported and replaced, and edits survive`, async ({ page, viewer }) => {
    await viewer.open("edited.spvasm", Buffer.from(branchingText({ main: 1 })));
    await viewer.tab("Edit");
    const listing = page.getByRole("textbox", { name: "Listing" });
    await expect(listing).toHaveValue(/LocalSize 1 1 1/);
    const applied = (await listing.inputValue()).replace("LocalSize 1 1 1", "LocalSize 8 4 2");
    await listing.fill(applied);
    await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
    await listing.fill(`${applied}\nOpHalfTyp`);
    await expect(page.locator(".unapplied")).toBeVisible();

    const killed = page.workers();
    for (const worker of killed) {
      await worker.evaluate(kill);
      await expect(page.locator(".notice")).toContainText("A worker stopped");
      await page.getByRole("button", { name: "Dismiss" }).click();
      await viewer.ready("edited.spvasm");
    }
    await expect.poll(() => page.workers().filter((worker) => !killed.includes(worker)).length).toBe(3);
    await expect(listing).toHaveValue(`${applied}\nOpHalfTyp`);
    await expect(page.locator(".unapplied")).toBeVisible();
    await viewer.tab("Code");
    await expect(viewer.code).toContainText("LocalSize 8 4 2");
    await expect(page.getByRole("tab", { name: "Problems" })).toHaveText("Problems 0");
  });
}

test("an edit that stops every worker given it is undone", async ({ page, viewer }) => {
  await viewer.open("edited.spvasm", Buffer.from(branchingText({ main: 1 })));
  await viewer.tab("Edit");
  const listing = page.getByRole("textbox", { name: "Listing" });
  await expect(listing).toHaveValue(/LocalSize 1 1 1/);
  await listing.fill((await listing.inputValue()).replace("LocalSize 1 1 1", "LocalSize 8 4 2"));
  await expect(page.getByRole("button", { name: "Undo" })).toBeEnabled();
  await viewer.ready("edited.spvasm");

  await page.evaluate(() => {
    // An edited version is a blob, and the original a file.
    const isEdit = (part) => part instanceof Blob && !(part instanceof File);
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      this.isDead ||= Array.isArray(message) && message.some(isEdit);
      if (!this.isDead) return post.call(this, message);
      setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "on purpose" })));
    };
  });
  await page.getByRole("button", { name: "Undo" }).click();
  await page.getByRole("button", { name: "Redo" }).click();

  await expect(page.locator(".notice")).toContainText("has been undone");
  await viewer.ready("edited.spvasm");
  await viewer.tab("Code");
  await expect(viewer.code).toContainText("LocalSize 1 1 1");
  await expect(page.getByRole("button", { name: "Redo" })).toBeEnabled();
});

/** Runs in the page, before its own code. Keeps back the replies of the worker that validates. */
function holdVerdicts() {
  const VALIDATE = 1;
  globalThis.heldVerdicts = [];
  globalThis.Worker = class extends Worker {
    constructor(url) {
      super(url);
      this.addEventListener("message", (event) => {
        if (!this.validates || !event.isTrusted || typeof event.data === "string") return;
        event.stopImmediatePropagation();
        globalThis.heldVerdicts.push(() => this.dispatchEvent(new MessageEvent("message", { data: event.data })));
      });
    }
    postMessage(message) {
      this.validates ||= message instanceof Uint8Array && message[0] === VALIDATE;
      super.postMessage(message);
    }
  };
}

test("a verdict that comes as the next file is chosen is not shown for that file", async ({ page, viewer }) => {
  await page.addInitScript(holdVerdicts);
  await page.reload();
  await page.setInputFiles("input[type=file]", { name: "sound.dxbc", mimeType: "", buffer: sample("pixel.dxbc") });
  await page.waitForFunction(() => globalThis.heldVerdicts.length === 1);
  await page.evaluate((bytes) => {
    const [input, chosen] = [document.querySelector("input[type=file]"), new DataTransfer()];
    chosen.items.add(new File([new Uint8Array(bytes)], "broken.spv"));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
    globalThis.heldVerdicts.pop()();
  }, [...sample("broken.spv")]);

  await expect(viewer.row("Types and globals")).toBeVisible();
  await expect(page.locator("body")).toHaveAttribute("data-state", "checking");
  await page.waitForFunction(() => globalThis.heldVerdicts.length === 1);
  await page.evaluate(() => globalThis.heldVerdicts.pop()());
  await viewer.ready("broken.spv");
  await expect(page.locator("[data-problem]").first()).toBeVisible();
});
