import type { Cookie, Page } from "@playwright/test";
import { expect } from "@playwright/test";

import {
  BRIDGE,
  button,
  choose,
  confirm,
  heading,
  inspect,
  link,
  submit,
  test as base,
  WALL,
} from "./harness.ts";
import { signUp } from "./people.ts";
import { Server } from "./server.ts";

const config = (voteSeconds: number): string => `[cases.visitors]
library = true
[stakes]
preset = "small_group"
vote_seconds = ${voteSeconds}
`;

const ARGUMENT =
  "The ledger of the works shows that the bridge was finished in 1932 but <b>opened</b> only in 1933, after its load tests.";
const SOURCES = ["https://archive.example.org/ledger", "https://gazette.example.com/1933/opening"];

const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its pattern
    async ({}, use) => {
      const server = new Server(config(3600)).stock();
      await server.start();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
});

async function post(page: Page, path: string, data: object = {}): Promise<{ id: string }> {
  const reply = await page.request.post(`/api/v1${path}`, { data });
  expect(reply.ok(), await reply.text()).toBe(true);
  return (await reply.json()) as { id: string };
}

test("a published verdict is bet on, challenged, outvoted and corrected", async ({
  page,
  stranger,
  server,
  words,
  locale,
}) => {
  const { stakes, share, verdict, game } = words;
  const { market, challenging, challenge, vote } = stakes;
  const credits = (amount: number): string =>
    stakes.credits(amount.toLocaleString(locale, { minimumFractionDigits: amount % 1 ? 2 : 0 }), false);
  const panel = stranger.locator(".stakes-panel");

  // Ada publishes in one browser. Everybody else takes turns at the other.
  await signUp(page, server, "Ada", ["admin"]);
  const cookies: Record<string, Cookie[]> = {};
  for (const name of ["Bettor", "Doubter", "Challenger", "Voter 1", "Voter 2", "Voter 3"]) {
    await signUp(stranger, server, name);
    cookies[name] = await stranger.context().cookies();
    await stranger.context().clearCookies();
  }
  const become = (name: string): Promise<void> => stranger.context().addCookies(cookies[name] ?? []);
  const publish = async (claim: string): Promise<string> => {
    await submit(page, words, claim);
    await confirm(page, share.publish);
    await link(page, share.openPublished).click();
    await expect(page.locator(".stakes-panel")).toContainText(stakes.refusals.plain.publisher);
    return new URL(page.url()).pathname;
  };

  await test.step("a vote with time to spare shows the challenge and the ballot", async () => {
    await page.goto("/markets");
    await expect(page.getByText(stakes.markets.none)).toBeVisible();
    const report = await publish(WALL);
    await stranger.goto(report);
    await expect(panel).toContainText(stakes.refusals.signIn.bet);
    await become("Doubter");
    await post(stranger, "/challenges", {
      report_id: report.split("/").at(-1),
      claim_id: "C1",
      stake: 6,
      sources: SOURCES,
      explanation:
        "An astronaut photographed the wall from orbit, and I doubt that a lens was needed. ".repeat(2),
    });
    await become("Voter 1");
    await stranger.reload();
    await link(panel, challenging.toVote).click();
    await choose(stranger, vote.choices.verdict);
    await expect(stranger.getByText(stakes.bridging.findings.unknown)).toBeVisible();
    await inspect(stranger, "challenge-voting");
  });

  // From here on a vote lasts seconds, so nothing slow comes between a challenge and its last vote.
  await server.kill();
  server.configure(config(20));
  await server.start();
  const report = await publish(BRIDGE);

  await test.step("two people bet, and each sees what they would win", async () => {
    for (const [name, position, amount, preview] of [
      ["Bettor", "correct", "100", market.noOtherSide],
      ["Doubter", "wrong", "50,5", market.wouldPay(credits(150.5))],
    ] as const) {
      await become(name);
      await stranger.goto(report);
      await choose(panel, market.positions[position]);
      await panel.getByLabel(market.amount).fill("1001");
      await expect(panel).toContainText(stakes.amount.faults.balance);
      await panel.getByLabel(market.amount).fill(amount);
      await expect(panel).toContainText(preview);
      await button(panel, market.place).click();
      await expect(panel).toContainText(stakes.refusals.plain.has_bet);
    }
    await expect(panel).toContainText(`${market.positions.wrong} 34%`);
  });

  let payout = "";
  await test.step("the challenger reads the terms and stakes", async () => {
    await become("Challenger");
    await stranger.reload();
    await button(panel, challenging.start).click();
    await panel.getByLabel(challenging.explanation).fill(ARGUMENT);
    await panel.getByLabel(challenging.sources).fill(`${SOURCES[0]}\n${SOURCES[0]}`);
    await panel.getByLabel(challenging.stake, { exact: true }).fill("5");
    await button(panel, challenging.send).click();
    await expect(panel).toContainText(challenging.tooFew(2));
    payout = await panel.locator(".sum-tiles dd").first().innerText();
    await inspect(stranger, "stakes-panel");
    await panel.getByLabel(challenging.sources).fill(SOURCES.join("\n"));
    await button(panel, challenging.send).click();
    await expect(stranger.getByText(stakes.refusals.plain.challenger)).toBeVisible();
  });

  await test.step("three vote, and the deadline corrects the verdict", async () => {
    const path = new URL(stranger.url()).pathname;
    for (const [name, side] of Object.entries({ "Voter 1": "verdict", "Voter 2": "challenger" })) {
      await become(name);
      await post(stranger, `${path}/votes`, { side });
    }
    await become("Voter 3");
    await stranger.reload();
    await choose(stranger, vote.choices.challenger);
    await stranger.getByLabel(vote.reason).fill("The gazette gives the day.");
    await button(stranger, vote.send).click();
    await expect(stranger.getByText(`${vote.cast.challenger}.`)).toBeVisible();
    await expect(stranger.getByText(ARGUMENT)).toBeVisible();

    // Ada has had the report open all along.
    await expect(page.locator(".verdict .stamp")).toHaveText(verdict.outcomes.false);
    await expect(stranger.getByText(challenge.outcomes.won(payout))).toBeVisible();
    await expect(stranger.getByText(vote.won)).toBeVisible();
    await inspect(stranger, "challenge-won");
    await link(stranger, challenge.toCorrection).click();
    await expect(stranger.locator(".verdict .stamp")).toHaveText(verdict.outcomes.false);
    await expect(panel).toContainText(challenge.states.won);
  });

  await test.step("the books show who gained what", async () => {
    const visit = async (name: string, path: string, text: string): Promise<void> => {
      await become(name);
      await stranger.goto(`/${path}`);
      await expect(stranger.getByRole("main")).toContainText(text);
      await expect(stranger.getByText(words.shell.loading)).toHaveCount(0);
      await inspect(stranger, path);
    };
    await visit("Doubter", "bets", market.fates.won(credits(150.5)));
    await expect(stranger.locator(".sum-tiles dd")).toHaveText([1094, 0, 6].map(credits));
    await visit("Voter 3", "reputation", stakes.reputation.reasons.vote);
    await visit("Voter 3", "rankings", "1. Challenger");
    await visit("Voter 3", "treasury", stakes.ledger.reasons.fee);
    await visit("Voter 3", "challenges", challenge.states.won);
    await visit("Voter 3", "markets", market.outcomes.wrong);
  });

  await test.step("an admin verifies an expert and resolves a market", async () => {
    await page.goto("/experts");
    await page.getByLabel(stakes.experts.search).fill("voter");
    await choose(page, "Voter 2");
    await choose(page, game.topics.health);
    await button(page, stakes.experts.send).click();
    await expect(page.getByRole("listitem").filter({ hasText: "Voter 2" })).toContainText(game.topics.health);
    await inspect(page, "experts");
    await confirm(page, stakes.experts.remove);
    await expect(page.getByText(stakes.experts.none)).toBeVisible();

    await link(page.getByRole("main"), stakes.places.markets).click();
    await link(page, WALL).click();
    await expect(heading(page, stakes.resolving.title)).toBeVisible();
    await inspect(page, "market");
    await confirm(page, stakes.resolving.send);
    await expect(page.getByText(market.unused)).toBeVisible();
  });
});
