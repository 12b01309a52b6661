import { expect, type Locator, type Page } from "@playwright/test";

import type { Words } from "../src/words/catalogue.ts";
import { guessFirst } from "./game.ts";
import { BRIDGE, button, choose, heading, inspect, link, submit, test } from "./harness.ts";
import { signUp } from "./people.ts";

/** Plays a set over the API with one first guess throughout, and then the same prediction. */
async function playSet(page: Page, set: string, verdict: "real" | "fake"): Promise<void> {
  const { cases } = (await (await page.request.get(`/api/v1/sets/${set}`)).json()) as {
    cases: { id: string }[];
  };
  for (const { id } of cases) {
    for (const step of ["first-guess", "prediction"]) {
      const data = { verdict, confidence: "medium" };
      await expect(await page.request.post(`/api/v1/sets/${set}/cases/${id}/${step}`, { data })).toBeOK();
    }
  }
}

/** Hears the debate out and predicts. Gives the card of the points. */
async function callItTrue(page: Page, { court, game }: Words): Promise<Locator> {
  await choose(page, court.paces.skip);
  const [turn, call] = [heading(page, court.turn.title), heading(page, court.call.title)];
  await expect(turn.or(call)).toBeVisible();
  if (await turn.isVisible()) await button(page, court.turn.pass).click();
  await choose(page, court.call.guesses.real);
  await choose(page, court.call.sureness.high);
  await button(page, court.call.lock).click();
  return page.getByRole("region", { name: game.points.title });
}

test("a trial's points reach the dashboard, the board and the counter", async ({
  page,
  stranger,
  server,
  words,
}) => {
  const { court, game } = words;
  const name = `Greta ${test.info().project.name}`;
  const rival = `Massimiliana Buonaventura Conti ${test.info().project.name}`;
  const figure = (scope: Page, label: string) =>
    scope.locator(".figures > div", { hasText: label }).locator("dd").first();
  await page.emulateMedia({ reducedMotion: "reduce" });

  await test.step("a newcomer has nothing to show", async () => {
    await page.goto("/dashboard");
    await expect(heading(page, game.dashboard.empty.title)).toBeVisible();
    await inspect(page, "dashboard-empty");
  });

  await test.step("doubting everything is no skill, and shows as a weak spot", async () => {
    await signUp(stranger, server, rival);
    await playSet(stranger, "past", "real");
    await signUp(page, server, name);
    await playSet(page, "sky", "fake");
    await page.goto("/dashboard");
    await expect(page.locator(".literacy-score")).toHaveText("0/100");
    await expect(page.getByText(game.practice.advice.true_claims)).toBeVisible();
  });
  const before = Number(await figure(page, game.orders.points).innerText());
  await stranger.goto("/");
  const counter = figure(stranger, game.impact.counts.predictions);
  await expect(counter).toHaveText(/\d/);
  const predictions = Number(await counter.innerText());

  await test.step("the first guess comes before any evidence, and the call scores", async () => {
    await submit(page, words, BRIDGE, "trial");
    await choose(page, court.paces.skip);
    await expect(heading(page, game.firstGuess.title)).toBeFocused();
    await expect(page.locator(".speech, .citation")).toHaveCount(0);
    await inspect(page, "first-guess");
    await guessFirst(page, words, "fake");
    const points = await callItTrue(page, words);
    await expect(points).toContainText("+25");
    await expect(points).toContainText(game.points.firstWrong);
    await expect(heading(page, game.practice.inDebrief)).toBeVisible();
    await inspect(page, "points");
  });

  await test.step("the counter moves by itself", async () => {
    await expect(counter).toHaveText(String(predictions + 1));
    await inspect(stranger, "impact");
  });

  await test.step("the dashboard and the board follow", async () => {
    await link(page, game.points.toDashboard).click();
    await expect(figure(page, game.orders.points)).toHaveText(String(before + 25));
    await page.getByText(game.dashboard.recent).click();
    await inspect(page, "dashboard");
    await link(page, game.dashboard.toBoards).click();
    await choose(page, game.periods.week);
    await expect(page.locator("tr[aria-current=true] [data-order=points]")).toHaveText(String(before + 25));
    await expect(page.getByRole("rowheader", { name: rival })).toBeVisible();
    await inspect(page, "leaderboard");
  });

  await test.step("what a visitor was told is not ranked once they play it as a guest", async () => {
    await page.context().clearCookies();
    await submit(page, words, BRIDGE);
    await expect(heading(page, words.verdict.reply)).toBeVisible();
    await submit(page, words, BRIDGE, "trial");
    await guessFirst(page, words, "real");
    await expect(await callItTrue(page, words)).toContainText(game.unranked.seen);
  });
});
