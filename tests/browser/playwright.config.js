import { existsSync } from "node:fs";
import path from "node:path";
import { defineConfig } from "@playwright/test";

function onPath(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  return folders.map((folder) => path.join(folder, name)).find(existsSync);
}

const executablePath = process.env.CHROMIUM ?? onPath("chromium") ?? onPath("chromium-browser");

export default defineConfig({
  testMatch: "*.spec.js",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  use: {
    // Its downloads would be mistaken for the page's. `installed.spec.js` lets it run.
    serviceWorkers: "block",
    viewport: { width: 1480, height: 880 },
    // Without a Chromium on the PATH, the installed Google Chrome is used.
    launchOptions: executablePath ? { executablePath } : { channel: "chrome" },
  },
});
