import { defineConfig } from "@playwright/test";
import { contextOptions, launchOptions } from "./chromium.js";

export default defineConfig({
  testMatch: "*.spec.js",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  use: { ...contextOptions, launchOptions },
});
