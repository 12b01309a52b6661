// The challenge hub, on a new install with the starter notes.
import { expect, type Locator, type Page } from "@playwright/test";

import type { Words } from "../src/words/catalogue.ts";
import { guessFirst } from "./game.ts";
import { test as base, button, choose, confirm, heading, inspect, link } from "./harness.ts";
import { PASSWORD, signUp } from "./people.ts";
import { PUBLIC_URL, Server } from "./server.ts";

type Guess = "real" | "fake";

/** What a player who knows the first week's claims, and one about the octopus, takes to be true. */
const TRUE = /banan|antar[ct]|apollo|octopus|polpo/i;
const OCTOPUS = { en: "An octopus has three hearts.", it: "Il polpo ha tre cuori." };

const test = base.extend<{ site: Server }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its pattern
  site: async ({}, use) => {
    const site = new Server(`[server]\npublic_url = "${PUBLIC_URL}"\n`);
    await site.start();
    await use(site);
    await site.remove();
  },
  baseURL: ({ site }, use) => use(site.url),
});

const judge = (claim: string): Guess => (TRUE.test(claim) ? "real" : "fake");
const won = (page: Page, { game }: Words): Locator => page.getByRole("region", { name: game.points.title });

async function hearDebate(page: Page, { court }: Words): Promise<void> {
  await choose(page, court.paces.skip);
  await expect(heading(page, court.call.title)).toBeInViewport();
}

async function predict(page: Page, words: Words, verdict: Guess): Promise<void> {
  await choose(page, words.court.call.guesses[verdict]);
  await button(page, words.court.call.lock).click();
  await expect(won(page, words)).toBeVisible();
}

async function expectDashboard(page: Page, { game }: Words, points: number, rank: number): Promise<void> {
  await page.goto("/dashboard");
  const figure = (name: string): Locator =>
    page.getByRole("term").getByText(name, { exact: true }).locator("+ dd");
  await expect(figure(game.orders.points)).toHaveText(String(points));
  await expect(figure(game.board.rank)).toHaveText(String(rank));
}

test("a guest plays the weekly set, signs up, climbs the board and challenges a friend", async ({
  page,
  stranger: friend,
  site,
  words,
}) => {
  const { sets, game, court, account } = words;
  const claim = words.locale === "it" ? OCTOPUS.it : OCTOPUS.en;

  await test.step("somebody leads with 25 points", async () => {
    await signUp(friend, site, "Bea");
    const listed = await friend.request.get("/api/v1/sets/nature");
    const { cases } = (await listed.json()) as { cases: { id: string; claim: string }[] };
    const path = `/api/v1/sets/nature/cases/${cases.find((it) => it.claim.includes("Wombats"))?.id}`;
    for (const call of ["first-guess", "prediction"]) {
      const data = { verdict: "real", confidence: "high" };
      await expect(await friend.request.post(`${path}/${call}`, { data })).toBeOK();
    }
  });

  async function playOn(number: number): Promise<void> {
    await expect(page.getByText(sets.caseNumber(number, 6))).toBeVisible();
    await hearDebate(page, words);
    await expect(page.getByText(sets.answer.title, { exact: true })).toHaveCount(0);
    if (number === 1) await inspect(page, "sets-prediction");
    await predict(page, words, judge(await page.getByRole("heading", { level: 1 }).innerText()));
    await expect(won(page, words)).toContainText("+10");
  }

  await test.step("a visitor guesses at every claim and plays the first", async () => {
    await page.goto("/play");
    await expect(link(page, sets.hub.playWeekly)).toBeVisible();
    await inspect(page, "sets-hub");
    await link(page, sets.hub.playWeekly).click();
    await link(page, sets.start).click();
    for (let number = 1; number <= 6; number++) {
      await expect(heading(page, sets.caseNumber(number, 6))).toBeVisible();
      if (number === 2) await inspect(page, "sets-first-guess");
      await guessFirst(page, words, judge(await page.getByRole("blockquote").innerText()));
    }
    await playOn(1);
    await inspect(page, "sets-answer");
  });

  await test.step("signing up keeps the points", async () => {
    await link(page, sets.keepPoints).click();
    await page.getByRole("textbox", { name: account.entry.name }).fill("Ada");
    await page.getByLabel(account.entry.password, { exact: true }).fill(PASSWORD);
    await button(page, account.entry.signUp).click();
    await expect(page.getByText(sets.progress(1, 6, 1))).toBeVisible();
    await expectDashboard(page, words, 10, 2);
    await expect(page.getByText(game.literacy.notYet)).toBeVisible();
  });

  await test.step("the rest of the set brings a badge, first place and reputation", async () => {
    await page.goto("/play");
    await link(page, sets.goOn).click();
    await expect(page.getByText(sets.about.weekly)).toBeVisible();
    await link(page, sets.goOn).click();
    for (let number = 2; number <= 6; number++) {
      await playOn(number);
      await expect(won(page, words).getByText(game.badges.names.streak_5)).toHaveCount(number === 5 ? 1 : 0);
      await link(page, number < 6 ? sets.next : sets.toResults).click();
    }
    await expect(page.getByText(sets.progress(6, 6, 6))).toBeVisible();
    await inspect(page, "sets-results");
    await expectDashboard(page, words, 60, 1);
    await expect(page.getByText(game.literacy.onFalse)).toBeVisible();
    await expect(page.getByText(game.literacy.notYet)).toHaveCount(0);
    await page.goto("/leaderboard");
    await expect(page.getByRole("rowheader")).toHaveText([/^Ada/, /^Bea/]);
    await page.goto("/play");
    await expect(
      page.getByRole("region", { name: sets.reputation.title }).getByText("3", { exact: true }),
    ).toBeVisible();
  });

  await test.step("neither friend sees the other's call until both are locked", async () => {
    await page.getByRole("textbox", { name: sets.friends.field }).fill(claim);
    await button(page, sets.friends.make).click();
    await friend.goto((await page.getByText(PUBLIC_URL).innerText()).replace(PUBLIC_URL, ""));
    await link(page, sets.start).click();
    await guessFirst(page, words, "real");
    await hearDebate(page, words);
    await predict(page, words, "real");

    const [right, wrong] = [court.call.guesses.real, court.call.guesses.fake];
    await expect(friend.getByText(sets.friends.invited("Ada"))).toBeVisible();
    await expect(link(friend, claim)).toBeVisible();
    await button(friend, sets.friends.accept).click();
    await guessFirst(friend, words, "fake");
    await hearDebate(friend, words);
    await friend.goBack();
    await expect(friend.getByText(sets.friends.sealed)).toBeVisible();
    await expect(friend.getByText(right)).toHaveCount(0);
    const calls = (who: Page): Locator => who.getByRole("region", { name: sets.friends.calls });
    await expect(calls(page)).toContainText(`Bea${sets.friends.notYet}`);

    await link(friend, sets.goOn).click();
    await predict(friend, words, "fake");
    await expect(calls(friend)).toContainText(`Ada${right}`);
    await expect(calls(page)).toContainText(`Bea${wrong}`);
    await link(page, sets.toResults).click();
    await expect(page.getByText(sets.friends.score(1, "Bea", 0))).toBeVisible();
    await inspect(page, "sets-challenge");
    await expectDashboard(page, words, 70, 1);
  });
});

test("a teacher makes a set, and its player is told where the jury differs", async ({
  page,
  stranger: player,
  site,
  words,
}) => {
  const { sets, court } = words;
  const { curate } = sets;
  await signUp(page, site, "Tom", ["teacher"]);
  await page.goto("/curate");
  await page.getByRole("textbox", { name: curate.name }).fill("<b>Our town</b>");
  await inspect(page, "sets-curate");
  await button(page, curate.begin).click();
  await page.getByRole("textbox", { name: curate.claim }).fill("The Aldermoor bridge opened in 1932.");
  await button(page, curate.try).click();
  await choose(page, court.call.guesses.real);
  await page.getByRole("textbox", { name: curate.why }).fill("The date is on its plaque.");
  await inspect(page, "sets-draft");
  await button(page, curate.add).click();
  await expect(page.getByText(curate.tally(1, 0))).toBeVisible();
  await confirm(page, curate.publish);

  await player.goto((await link(page, curate.open).getAttribute("href")) ?? "");
  await expect(heading(player, "<b>Our town</b>")).toBeVisible();
  await link(player, sets.start).click();
  await guessFirst(player, words, "real");
  await hearDebate(player, words);
  await predict(player, words, "real");
  await expect(player.getByText(sets.answer.juryDiffers)).toBeVisible();
  await expect(player.getByText("The date is on its plaque.")).toBeVisible();
  await expect(won(player, words)).toContainText("+10");
});
