// The landing page, and what is shown when there is nothing else to show.
import { expect, type Page } from "@playwright/test";

import { BRIDGE, button, confirm, heading, inspect, submit, test, WALL } from "./harness.ts";
import { Server } from "./server.ts";

/** Gives a made-up case these messages, for states that a healthy server passes too quickly or never. */
async function stage(page: Page, messages: string, view = ""): Promise<void> {
  await page.addInitScript((messages) => {
    class Staged {
      onmessage?: (message: { data: string; lastEventId: string }) => void;
      constructor() {
        setTimeout(() =>
          messages.split("\n").forEach((data, at) => this.onmessage?.({ data, lastEventId: `${at + 1}` })),
        );
      }
      close(): void {}
    }
    Object.assign(window, { EventSource: Staged });
  }, messages);
  await page.goto(`/case/staged${view}`);
}

test("the landing page follows the browser's language, and loads under 250 kB of script", async ({
  page,
  words,
  locale,
}) => {
  const { intake, shell } = words;
  await page.goto("/");
  await expect(heading(page, intake.headline)).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", locale?.slice(0, 2) ?? "");
  await expect(page.getByText(intake.staysHere)).toBeVisible();
  const sent = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0),
  );
  expect(sent).toBeGreaterThan(0);
  expect(sent).toBeLessThan(250_000);
  await inspect(page, "landing");

  await button(page, intake.ways.tell.go).click();
  await expect(page.getByRole("alert")).toContainText(shell.errors.EMPTY);
  await button(page, shell.lightTheme).click();
  await page.getByRole("button", { name: /Italiano|English/ }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await expect(page.locator("html")).toHaveAttribute("lang", locale === "it-IT" ? "en" : "it");
});

test("a file that cannot be read is refused, and the typed text is not lost", async ({ page, words }) => {
  const { intake, shell } = words;
  await page.goto("/");
  await page.getByRole("textbox").fill(BRIDGE);
  await page.locator("input[type=file]").setInputFiles({
    name: "broken.pdf",
    mimeType: "application/pdf",
    buffer: Buffer.from("%PDF-1.7\n\0\0"),
  });
  await button(page, intake.ways.tell.go).click();
  await expect(page.getByRole("alert")).toContainText(shell.errors.VALIDATION_ERROR);
  await inspect(page, "refused");
  await button(page, intake.removeFile).click();
  await expect(page.getByRole("textbox")).toHaveValue(BRIDGE);
});

test("the first download of the models shows its progress", async ({ page, words }) => {
  await page.route("**/api/v1/install", async (route) => {
    const install = (await (await route.fetch()).json()) as object;
    await route.fulfill({
      json: { ...install, models: { state: "downloading", done_bytes: 6e8, total_bytes: 19e8 } },
    });
  });
  await page.goto("/");
  await expect(page.getByRole("progressbar", { name: words.shell.models.downloading })).toHaveAttribute(
    "value",
    "600000000",
  );
  await inspect(page, "downloading");
  await page.unrouteAll({ behavior: "wait" });
  await expect(page.getByRole("progressbar")).toBeHidden();
});

test("a case that waits shows its place in line", async ({ page, words }) => {
  await stage(page, '{"type": "accepted"}\n{"type": "queued", "place": 3}');
  await expect(heading(page, words.cases.queue.title(3))).toBeVisible();
  await inspect(page, "queued");
});

test("with no models a case fails, says why, and gives no verdict", async ({ page, words }) => {
  const { cases, shell, intake } = words;
  const bare = new Server('[models]\ncache_dir = "empty"\n');
  try {
    await bare.start();
    await page.goto(bare.operatorLink);
    await expect(page.getByText(shell.models.missing)).toBeVisible();
    await expect(button(page, shell.signOut)).toBeVisible();
    await page.getByText(intake.tryExample).click();
    await button(page, intake.ways.tell.go).click();
    await expect(page.getByText(cases.failed.text)).toBeVisible();
    await expect(page.locator(".stamp")).toHaveCount(0);
    await inspect(page, "failed");
    const failed = page.url();
    await button(page, shell.retry).click();
    await expect(page).not.toHaveURL(failed);

    const chosen = { input: "They say you can see it from up there.", claims: [WALL], depth: "quick" };
    const started = await page.request.post(`${bare.url}/api/v1/cases`, { data: chosen });
    await page.goto(`${bare.url}/case/${((await started.json()) as { id: string }).id}`);
    const second = page.waitForRequest("**/api/v1/cases");
    await button(page, shell.retry).click();
    expect((await second).postDataJSON()).toMatchObject(chosen);
  } finally {
    await bare.remove();
  }
});

test("an opinion is named as such, and can be tried all the same", async ({ page, words }) => {
  const { verdict } = words;
  await submit(page, words, "I think jazz is the most beautiful music.");
  await expect(page.locator(".verdict .stamp")).toHaveText(verdict.outcomes.not_tried);
  await expect(page.locator(".verdict")).not.toContainText("--");
  await inspect(page, "not-tried");
  await button(page, verdict.insist).click();
  await expect(page.locator(".verdict .stamp")).toHaveText(verdict.outcomes.unverifiable);
});

test("a second try keeps to the library, in a tab that knows nothing of the first", async ({
  page,
  request,
  words,
}) => {
  const settings = { library_only: true, depth: "quick", language: "it", defence: "cautious" };
  const input = "I think jazz is the most beautiful music.";
  const started = await request.post("/api/v1/cases", { data: { input, ...settings } });
  await page.goto(`/case/${((await started.json()) as { id: string }).id}`);
  const second = page.waitForRequest("**/api/v1/cases");
  await button(page, words.verdict.insist).click();
  expect((await second).postDataJSON()).toMatchObject(settings);
});

test("a published report is still listed, and can be withdrawn, after its case has expired", async ({
  page,
  words,
}) => {
  const { cases, share } = words;
  const brief = new Server("[cases]\nkeep_seconds = 25\n");
  try {
    await brief.start();
    await page.goto(brief.url);
    await page.getByRole("textbox").fill("I think jazz is the most beautiful music.");
    await button(page, words.intake.ways.tell.go).click();
    await confirm(page, share.publish);
    await expect(heading(page, share.isPublished)).toBeVisible();
    await expect(async () => {
      await page.goto(`${brief.url}/cases`);
      await expect(heading(page, cases.publications)).toBeVisible();
      expect(await page.locator(".case-row").count()).toBe(1);
    }).toPass({ intervals: [3000] });
    await inspect(page, "publications");
    await page.getByRole("link", { name: "jazz" }).click();
    await confirm(page, share.withdraw);
    await expect(heading(page, share.gone.title)).toBeVisible();
    await page.goto(`${brief.url}/cases`);
    await expect(heading(page, cases.empty.title)).toBeVisible();
  } finally {
    await brief.remove();
  }
});

test("a language model's words are shown as they come, and struck if it is cut off", async ({
  page,
  request,
  words,
}) => {
  const started = await request.post("/api/v1/cases", { data: { input: BRIDGE, depth: "standard" } });
  const { id } = (await started.json()) as { id: string };
  const stream = await (await request.get(`/api/v1/cases/${id}/events`, { timeout: 0 })).text();
  const events = [...stream.matchAll(/^data: ?(.+)$/gm)].map(([, event = ""]) => event);
  const opening = events.slice(
    0,
    events.findIndex((event) => event.startsWith('{"type":"argued"')),
  );
  const passing = [
    { type: "words", side: "prosecution", text: "It never opened." },
    { type: "words", side: "defence", text: "It opened that very year." },
    { type: "void", side: "prosecution" },
    { type: "words", side: "defence", text: "The record says so [E1]." },
  ];
  await stage(page, [...opening, ...passing.map((event) => JSON.stringify(event))].join("\n"), "/trial");
  await expect(button(page.locator(".speech"), words.evidence.open("E1"))).toBeVisible();
  await expect(page.locator(".speech .prose")).toHaveText([
    "It opened that very year. The record says so E1.",
  ]);
  await inspect(page, "draft");
});
