// The tools that the page is compared with. One that is not there gives no figure.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { contextOptions } from "../chromium.js";
import { serveSite } from "../site.js";
import { time } from "./stopwatch.js";

export function spirvVal(file) {
  const prefix = process.env.SPIRV_TOOLS_PREFIX;
  const start = performance.now();
  const { error, status, stderr } = spawnSync(prefix ? path.join(prefix, "bin/spirv-val") : "spirv-val", ["--target-env", "vulkan1.1", file]);
  if (status) throw new Error(`spirv-val refuses ${file}: ${stderr}`);
  return error ? {} : { peer: performance.now() - start };
}

/** SPIRV_VISUALIZER names a checkout of Khronos' SPIRV-Visualizer, with its submodule. */
export async function visualizer(browser, file) {
  const folder = process.env.SPIRV_VISUALIZER;
  if (!folder) return {};
  const [site, page] = await Promise.all([serveSite(() => pathToFileURL(`${folder}/`)), browser.newPage(contextOptions)]);
  await page.goto(site.url);
  await page.waitForFunction("spirv.JsonIsReady");
  const peer = await time(page, () => page.setInputFiles("#fileSelector", file), ["#disassembleDisplayDiv .instruction"]);
  await page.close();
  site.close();
  return { peer };
}
