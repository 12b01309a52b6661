import { existsSync } from "node:fs";

import { defineConfig } from "@playwright/test";

// The shell draws no window around a page, which takes the whole browser longer than many a test does.
const BROWSERS = ["/usr/bin/chromium-headless-shell", "/usr/bin/chromium"];

export default defineConfig({
  testDir: "e2e",
  // A test mostly waits, for a deadline or for the app to poll, so three keep two cores busy. Each holds its own models in memory.
  workers: 3,
  timeout: 600_000,
  expect: { timeout: 180_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 180_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? BROWSERS.find(existsSync),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 900 }, locale: "en-GB" } },
    {
      name: "phone",
      use: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true, locale: "it-IT" },
    },
  ],
});
