import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import type Axe from "axe-core";

import { preferred, type Words, wordsIn } from "../src/words/catalogue.ts";
import { PUBLIC_URL, Server } from "./server.ts";

export const WALL = "The Great Wall of China is visible from space with the naked eye.";
export const BRIDGE = "The Aldermoor bridge opened in 1932.";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

const CONFIG = `[server]
public_url = "${PUBLIC_URL}"
[cases.visitors]
library = true
`;

/** Notes all that no page may ever do: throw, break its policy, open an alert or ask another host. */
export function watch(page: Page, offences: string[]): void {
  page.on("pageerror", (error) => offences.push(String(error.stack)));
  page.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) offences.push(message.text());
  });
  page.on("dialog", (dialog) => {
    offences.push(`a script said ${dialog.message()}`);
    void dialog.dismiss();
  });
  page.on("request", (request) => {
    if (!/^(blob:)?http:\/\/(127\.0\.0\.1:|classroom\.test\/)/.test(request.url()))
      offences.push(request.url());
  });
}

interface Fixtures {
  words: Words;
  /** A second person, whose browser shares nothing with the first. */
  stranger: Page;
  offences: string[];
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its pattern */
export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    async ({}, use) => {
      const server = new Server(CONFIG).stock();
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.url),
  words: ({ locale }, use) => use(wordsIn(preferred([locale ?? "en"]), [])),
  offences: async ({}, use) => {
    const offences: string[] = [];
    await use(offences);
    expect(offences).toEqual([]);
  },
  page: async ({ page, offences }, use) => {
    watch(page, offences);
    await use(page);
  },
  stranger: async ({ browser, offences }, use) => {
    const page = await (await browser.newContext()).newPage();
    watch(page, offences);
    await use(page);
    await page.context().close();
  },
});
/* eslint-enable no-empty-pattern */

export const button = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("button", { name, exact: true });
export const link = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("link", { name, exact: true });
export const heading = (scope: Page | Locator, name: string): Locator =>
  scope.getByRole("heading", { name, exact: true });
export const choose = (scope: Page | Locator, name: string): Promise<void> =>
  scope.getByRole("radio", { name }).click();

/** Presses a button that asks first, and says yes. */
export async function confirm(page: Page, name: string): Promise<void> {
  await button(page, name).click();
  await button(page.getByRole("dialog"), name).click();
}

/** Sends a text from the landing page, in one of the three ways. */
export async function submit(
  page: Page,
  { intake }: Words,
  text: string,
  way: keyof Words["intake"]["ways"] = "tell",
): Promise<void> {
  await page.goto("/");
  await page.getByRole("textbox", { name: intake.field }).fill(text);
  await choose(page, intake.ways[way].label);
  await button(page, intake.ways[way].go).click();
}

export async function download(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path());
}

/** Sends axe once to each document, since reading it takes a browser longer than most checks do. */
async function seriousViolations(page: Page, options: Axe.RunOptions): Promise<string[]> {
  if (await page.evaluate(() => !("axe" in window))) await page.evaluate(AXE);
  return page.evaluate(async (options) => {
    const { axe } = window as unknown as { axe: typeof Axe };
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
    return violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  }, options);
}

/**
 * Checks a view in both themes: axe finds nothing serious, and nothing is wider than the window.
 * With ASSIZE_SHOTS naming a folder, it also saves pictures there.
 */
export async function inspect(page: Page, view: string): Promise<void> {
  const chosen = await page.evaluate(() => document.documentElement.dataset.theme);
  for (const theme of ["light", "dark"]) {
    await page.evaluate(async (theme) => {
      document.documentElement.dataset.theme = theme;
      await document.fonts.ready;
      for (const animation of document.getAnimations()) {
        if (animation.effect?.getTiming().iterations !== Infinity) animation.finish();
      }
    }, theme);
    // Only colours differ between the themes.
    const found = await seriousViolations(page, theme === "dark" ? {} : { runOnly: "color-contrast" });
    expect.soft(found, `axe on ${view}, ${theme}`).toEqual([]);
    if (process.env.ASSIZE_SHOTS) {
      const path = join(process.env.ASSIZE_SHOTS, `${view}-${test.info().project.name}-${theme}.png`);
      await page.screenshot({ path, fullPage: (await page.getByRole("dialog").count()) === 0 });
    }
  }
  const tooWide = await page.evaluate((theme) => {
    document.documentElement.dataset.theme = theme;
    const edge = document.documentElement.clientWidth + 1;
    const visible = [...document.querySelectorAll("body *")].filter(
      (each) => each.checkVisibility() && !each.closest(".offstage, thead, svg"),
    );
    return visible
      .filter((each) => each.getBoundingClientRect().right > edge)
      .map((each) => each.outerHTML.slice(0, 120));
  }, chosen);
  expect.soft(tooWide, `the width of ${view}`).toEqual([]);
}
