// The ways into a case, other than a trial that is watched.
import { join } from "node:path";

import { expect } from "@playwright/test";

import {
  BRIDGE,
  button,
  choose,
  confirm,
  download,
  heading,
  inspect,
  link,
  submit,
  test,
  WALL,
} from "./harness.ts";

const SCREENSHOT = join(import.meta.dirname, "../../crates/assize/tests/it/files/screenshot.png");

test("just tell me: a verdict, red flags in place, a reply, and a case to keep or delete", async ({
  page,
  context,
  words,
}) => {
  const { verdict, share, cases, shell } = words;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await submit(page, words, `🚨 ${WALL} Share this with everyone before they delete it!`);
  await expect(page.locator(".verdict .stamp").first()).toHaveText(verdict.outcomes.false);
  await button(page, verdict.copyReply).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    await page.locator(".bubble").innerText(),
  );
  await expect(page.locator(".marked mark").first()).toContainText("The Great Wall");
  await expect(page.locator(".marked u", { hasText: "Share this" })).toBeVisible();
  await expect(page.locator(".marked .verdict-label").first()).toHaveText(verdict.outcomes.false);
  await inspect(page, "told");

  const address = page.url();
  await link(page, shell.nav.cases).click();
  await expect(page.locator(".case-row")).toContainText(verdict.outcomes.false);
  await expect(page.locator(".case-row")).toContainText(cases.expires(""));
  await inspect(page, "cases");
  await page.locator(".case-row").getByRole("link").click();
  await button(page, share.save).click();
  await expect(page.getByText(cases.keptForGood)).toBeVisible();
  await link(page, shell.nav.cases).click();
  await expect(heading(page, cases.saved)).toBeVisible();

  await confirm(page, share.delete);
  await expect(heading(page, cases.empty.title)).toBeVisible();
  await inspect(page, "no-cases");
  await page.goto(address);
  await expect(heading(page, cases.gone.title)).toBeVisible();
});

test("a question gets a cited answer and no verdict", async ({ page, words }) => {
  await submit(page, words, "How long is the Aldermoor bridge?");
  await expect(heading(page, words.share.title)).toBeVisible();
  await expect(page.locator(".verdict")).toContainText("410 metres");
  await expect(page.locator(".verdict .citation").first()).toBeVisible();
  await expect(page.locator(".stamp")).toHaveCount(0);
  await inspect(page, "answer");
});

test("the text read from an image is corrected, and the corrected text is tried", async ({ page, words }) => {
  const { intake, verdict } = words;
  await page.goto("/");
  await page.locator("input[type=file]").setInputFiles(SCREENSHOT);
  await button(page, intake.ways.tell.go).click();
  const text = page.getByRole("textbox", { name: intake.review.text });
  await expect(text).toHaveValue(/\w+ \w+ \w+/);
  await expect(page.getByAltText(intake.review.original)).not.toHaveJSProperty("naturalWidth", 0);
  await inspect(page, "image");
  await text.fill(BRIDGE);
  await button(page, intake.ways.tell.go).click();
  await expect(page.locator(".verdict > h2")).toContainText(`${verdict.outcomes.true} ${BRIDGE}`);
  await expect(heading(page, words.submission.origin.title)).toBeVisible();
});

test("the claims of a dropped sheet are ticked, edited and added to, and fill a table", async ({
  page,
  words,
}) => {
  const { intake, verdict, share } = words;
  const rows = [
    "id;claim",
    "1;The Aldermoor bridge opened to traffic in 1987.",
    "2;Nobody wants this one checked.",
    "3;The Aldermoor bridge is long.",
    `4;${BRIDGE}`,
  ];
  await page.goto("/");
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], "claims.csv"));
      return data;
    },
    `\uFEFF${rows.join("\r\n")}`,
  );
  await page.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  await page.getByText(intake.options).click();
  await choose(page, intake.depths.quick);
  await inspect(page, "options");
  await button(page, intake.ways.tell.go).click();

  await page.getByLabel(intake.picker.tick(2)).uncheck();
  await page.getByLabel(intake.picker.wording(3)).fill("The Aldermoor bridge is built of steel.");
  await button(page, intake.picker.add).click();
  await page.keyboard.type("Zorblat cheese is made in Quenby.");
  await inspect(page, "picker");
  await button(page, intake.picker.go(4)).click();

  const { outcomes } = verdict;
  await expect(page.locator(".results .verdict-label")).toHaveText([
    outcomes.false,
    outcomes.true,
    outcomes.true,
    outcomes.unverifiable,
  ]);
  const table = (await download(page, share.table)).toString();
  expect(table).toContain("built of steel");
  expect(table).not.toContain("Nobody wants");
  await inspect(page, "table");
  await page.locator(".results").getByRole("button", { name: "Zorblat" }).click();
  await expect(page.getByRole("dialog")).toContainText(verdict.nextSteps);
  await inspect(page, "unverifiable");
});

test("teach me to check: a checklist that keeps its ticks, and no verdict", async ({ page, words }) => {
  const { kit } = words;
  const claim = "Doctors say that lemon water cures all cancers. They don't want you to know!";
  await submit(page, words, claim, "teach");
  await expect(page.getByRole("textbox", { name: kit.claim })).toHaveValue(claim);
  await choose(page, "TikTok");
  await page.getByRole("slider").fill("80");
  await inspect(page, "kit-form");
  await button(page, kit.make).click();
  await page.getByRole("checkbox").first().check();
  await page.reload();
  await expect(page.getByRole("checkbox").first()).toBeChecked();
  await expect(page.getByRole("checkbox").nth(1)).not.toBeChecked();
  await expect(page.locator(".gauges dd").first()).toHaveText("80");
  await expect(page.locator(".stamp, .verdict-label")).toHaveCount(0);
  await inspect(page, "kit");
});

test("what a phone shares arrives ready to check", async ({ page, request, words }) => {
  const shared = await request.post("/share", { multipart: { text: BRIDGE }, maxRedirects: 0 });
  await page.goto(shared.headers().location ?? "");
  await expect(page.getByRole("textbox", { name: words.intake.review.text })).toHaveValue(BRIDGE);
});
