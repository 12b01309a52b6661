import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  // The real models keep every core busy.
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 180_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 180_000,
    screenshot: "only-on-failure",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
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
