// Which browser the tests and the benchmark run in, and how large.
import { existsSync } from "node:fs";
import path from "node:path";

function onPath(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find(existsSync);
}

const executablePath = process.env.CHROMIUM ?? onPath("chromium") ?? onPath("chromium-browser");

// Without a Chromium on the PATH, the installed Google Chrome is used.
export const launchOptions = executablePath ? { executablePath } : { channel: "chrome" };

export const contextOptions = {
  // Its downloads would be mistaken for the page's. `installed.spec.js` lets it run.
  serviceWorkers: "block",
  viewport: { width: 1480, height: 880 },
};
