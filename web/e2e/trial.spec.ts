import { expect } from "@playwright/test";

import { guessFirst } from "./game.ts";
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
import { PUBLIC_URL } from "./server.ts";

const QUESTION = "How old is your source?";
const NOTE = "We asked the observatory too. Perché no?";

test("a whole trial, from the box to a published link", async ({ page, stranger, words }) => {
  const { court, verdict, share, evidence } = words;
  const speeches = page.locator(".speech:is([data-side=prosecution], [data-side=defence])");

  await test.step("the advocates speak word by word, and can be held", async () => {
    await submit(page, words, WALL, "trial");
    await expect(heading(page, WALL)).toBeVisible();
    await guessFirst(page, words, "real");
    await expect(speeches.first().locator(".unsaid")).toBeAttached();
    await button(page, court.hold).click();
    await inspect(page, "speaking");
    await expect(speeches.first().locator(".unsaid")).toBeAttached();
    // The trial fetches back a reader who has gone down to the evidence.
    await page.getByRole("contentinfo").scrollIntoViewIfNeeded();
    await choose(page, court.paces.fast);
    await expect(heading(page, court.turn.title)).toBeFocused();
    await expect(page.locator(".marks[data-scored=true]")).toHaveCount(2);
    await expect(page.locator(".juror-lean").first()).toContainText(/\d/);
    await expect(button(page, court.turn.send)).toBeInViewport();
    await inspect(page, "intervention");
  });

  await test.step("a citation opens its quotation in context", async () => {
    await speeches.first().locator(".citation").first().click();
    const exhibit = page.getByRole("dialog");
    await expect(exhibit.locator("blockquote")).toHaveAttribute("aria-busy", "false");
    const quotation = await exhibit.locator("mark").innerText();
    await expect(speeches.first()).toContainText(quotation);
    expect((await exhibit.locator("blockquote").innerText()).length).toBeGreaterThan(quotation.length + 20);
    await expect(exhibit).toContainText(evidence.tier(2));
    await expect(exhibit).toContainText(/2021|2003/);
    await inspect(page, "exhibit");
    await page.keyboard.press("Escape");
  });

  await test.step("a reload loses and doubles nothing, and the floor is still open", async () => {
    const said = await speeches.allInnerTexts();
    await page.reload();
    await expect(heading(page, court.turn.title)).toBeVisible();
    expect(await speeches.allInnerTexts()).toEqual(said);
    await choose(page, court.sides.defence);
    await page.getByLabel(court.turn.fields.question).fill(QUESTION);
    await button(page, court.turn.send).click();
    await expect(page.locator(".speech[data-side=person]")).toContainText(QUESTION);
  });

  await test.step("no ballot is seen before the call is locked", async () => {
    await expect(heading(page, court.call.title)).toBeFocused();
    await expect(speeches).toHaveCount(4);
    await expect(page.locator(".floor")).toContainText(new RegExp(Object.values(court.endings).join("|")));
    await expect(page.locator(".ballot, .stamp, .stance")).toHaveCount(0);
    await choose(page, court.call.guesses.fake);
    await inspect(page, "prediction");
    await choose(page, court.paces.normal);
    await button(page, court.call.lock).click();
    await expect(page.locator(".ballot.paper")).toHaveCount(1, { timeout: 180_000 });
    await button(page, court.hold).click();
    await expect(page.locator(".ballot.sealed")).not.toHaveCount(0);
    await inspect(page, "ballots");
  });

  await test.step("the verdict, the chart and the debrief follow", async () => {
    await choose(page, court.paces.skip);
    await expect(page.locator(".verdict .stamp")).toHaveText(verdict.outcomes.false);
    await expect(page.locator(".verdict .stamp")).toBeInViewport();
    await expect(page.locator(".bench .stamp")).toHaveText(verdict.outcomes.false);
    await expect(page.locator(".ballot.paper")).toHaveCount(3);
    await expect(page.getByText(verdict.calls.right)).toBeVisible();
    await expect(page.locator(".chart > svg polyline")).toHaveCount(3);
    await expect(heading(page, verdict.debrief.title)).toBeVisible();
    await inspect(page, "verdict");
  });

  await test.step("the owner adds a note and publishes", async () => {
    await link(page, court.toReport).click();
    await page.getByText(share.note.add).click();
    await page.getByLabel(share.note.hint).fill(NOTE);
    await button(page, share.note.save).click();
    await expect(page.locator(".editor-note")).toContainText(NOTE);
    await confirm(page, share.publish);
    await expect(page.getByText(`${PUBLIC_URL}/r/`)).toBeVisible();
    await page.getByText(verdict.grounds).click();
    await inspect(page, "report");
    expect((await download(page, share.formats.md)).toString()).toContain("Perché no?");
    expect((await download(page, share.formats.pdf)).toString("latin1", 0, 5)).toBe("%PDF-");
    const card = await download(page, share.formats.png);
    expect([card.readUInt32BE(16), card.readUInt32BE(20)]).toEqual([1200, 630]);
  });

  await test.step("a stranger reads it and replays it, and needs the token to withdraw it", async () => {
    const [url = "", token = ""] = await page.locator(".secret").allInnerTexts();
    await stranger.goto(new URL(url).pathname);
    await expect(stranger.locator(".verdict .stamp")).toHaveText(verdict.outcomes.false);
    await expect(stranger.locator(".editor-note")).toContainText(NOTE);
    await expect(stranger.locator("meta[property='og:image']")).toHaveAttribute("content", /^https:/);
    await inspect(stranger, "published");

    await link(stranger, share.replay).click();
    await expect(stranger.locator(".bench .stamp")).toHaveText(verdict.outcomes.false);
    await choose(stranger, court.paces.skip);
    await expect(stranger.locator(".speech[data-side=person]")).toContainText(QUESTION);
    await link(stranger, court.toReport).click();

    await confirm(stranger, share.withdraw);
    await expect(stranger.getByRole("alert")).toContainText(words.shell.errors.UNAUTHORIZED);
    await stranger.getByLabel(share.token).fill(` ${token} `);
    await button(stranger.getByRole("dialog"), share.withdraw).click();
    await expect(heading(stranger, share.gone.title)).toBeVisible();
    await stranger.reload();
    await expect(heading(stranger, share.gone.title)).toBeVisible();
  });
});

test("a trial outlives a killed server, and can be played by keyboard", async ({
  page,
  server,
  words,
  isMobile,
}) => {
  test.skip(isMobile, "a phone has no keyboard");
  const { court, verdict, cases } = words;
  await page.emulateMedia({ reducedMotion: "reduce" });
  await submit(page, words, BRIDGE, "trial");
  await guessFirst(page, words, "real");
  await choose(page, court.paces.skip);
  const [turn, call] = [heading(page, court.turn.title), heading(page, court.call.title)];
  await expect(turn.or(call)).toBeFocused();

  await server.kill();
  await expect(page.getByText(cases.lost.title)).toBeVisible();
  await inspect(page, "connection-lost");
  await server.start();
  await expect(page.getByText(cases.lost.title)).toBeHidden();

  const press = async (keys: string): Promise<void> => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  if (await turn.isVisible()) await press("Tab Tab Tab Tab Tab Enter");
  await expect(call).toBeFocused();
  await press("Tab ArrowRight Tab Tab Enter");
  await expect(page.locator(".verdict > h2")).toBeFocused();
  await expect(page.locator(".verdict .stamp")).toHaveText(verdict.outcomes.true);
  await expect(page.getByText(verdict.calls.right)).toBeVisible();
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test("a deep trial takes evidence, and the next claim waits until it is called", async ({ page, words }) => {
  const { court, intake, verdict, evidence } = words;
  await page.goto("/");
  await page.getByRole("textbox").fill(`${BRIDGE} The Brindle ferry runs every day of the year.`);
  await choose(page, intake.ways.trial.label);
  await page.getByText(intake.options).click();
  await choose(page, intake.depths.deep);
  await button(page, intake.ways.trial.go).click();
  await guessFirst(page, words, "real");
  await choose(page, court.paces.skip);
  await choose(page, court.turn.kinds.evidence);
  await page
    .getByLabel(court.turn.fields.evidence)
    .fill("The Aldermoor bridge opened in 1932, and the Brindle ferry runs every day.");
  await button(page, court.turn.send).click();
  await expect(page.locator(".board")).toContainText(evidence.cautions.supplied.brief);

  const passToTheVerdict = (): Promise<void> =>
    expect(async () => {
      const pass = button(page, court.turn.pass).or(button(page, court.call.abstain));
      if (await pass.isVisible()) await pass.click({ timeout: 2000 });
      await expect(page.locator(".verdict .stamp")).toBeInViewport({ timeout: 1000 });
    }).toPass();
  await passToTheVerdict();
  await expect(page.getByText(court.claimNumber(1))).toBeVisible();
  await expect(page.getByText(court.call.none)).toBeVisible();
  await inspect(page, "deep");
  await button(page, court.nextClaim).click();
  await expect(page.getByText(court.claimNumber(2))).toBeVisible();
  await button(page, words.game.firstGuess.abstain).click();
  await passToTheVerdict();
  await link(page, court.toReport).click();
  await expect(page.locator(".verdict .stamp")).toHaveText([verdict.outcomes.true, verdict.outcomes.true]);
});
