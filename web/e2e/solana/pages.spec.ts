// SOL in the browser, with a wallet that really signs.
import { expect } from "@playwright/test";

import { BRIDGE, button, choose, confirm, heading, inspect } from "../harness.ts";
import { signUp } from "../people.ts";
import { EXPLANATION, FEE, SOL, SOURCES, test } from "./site.ts";
import { Wallet, WALLET_NAME } from "./wallet.ts";

test("a wallet signs in, stakes, and is paid back", async ({ page, site, words, locale }) => {
  const { solana, stakes } = words;
  const { challenging } = stakes;
  const sol = (amount: number): string => `${amount.toLocaleString(locale)}\u00a0SOL`;
  const { report_id: report } = await site.challengeOf(BRIDGE);
  const wallet = await Wallet.holding(site.cluster, 10 * SOL);
  await page.goto(`/sign-in?next=/r/${report}`);
  await expect(page.getByText(solana.noWallet)).toBeVisible();

  await wallet.install(page);
  await page.reload();
  wallet.declines = true;
  await button(page, solana.signIn(WALLET_NAME)).click();
  await expect(page.getByRole("alert").filter({ hasText: solana.walletFaults.declined })).toBeVisible();
  await inspect(page, "sol-sign-in");
  wallet.declines = false;
  await button(page, solana.signIn(WALLET_NAME)).click();

  await button(page, challenging.start).click();
  await page.getByRole("textbox", { name: challenging.explanation }).fill(EXPLANATION);
  await page.getByRole("textbox", { name: challenging.sources }).fill(SOURCES.join("\n"));
  await choose(page, "SOL");
  await page.getByRole("textbox", { name: challenging.stake }).fill("1,5");
  await expect(page.getByText(solana.custody)).toBeVisible();
  await inspect(page, "sol-form");
  await button(page, solana.goOn).click();

  await page.getByText(solana.byHand.title).click();
  const memo = await page.getByText(/^assize:stake:/).innerText();
  await wallet.send(site.treasury.address, SOL, memo);
  await expect(page.getByText(solana.reasons.wrong_amount)).toBeVisible();
  await site.balanced();
  await inspect(page, "sol-stake");

  site.cluster.isFinalising = false;
  await button(page, solana.send(sol(1.5), WALLET_NAME)).click();
  await expect(page.getByText(solana.sent)).toBeVisible();
  expect(wallet.balance).toBe(8.5 * SOL - 3 * FEE);
  await page.reload();
  await expect(page.getByText(solana.sent)).toBeVisible();
  site.cluster.isFinalising = true;
  await expect(page).toHaveURL(/\/challenges\//);
  await expect(page.getByText(sol(1.5)).first()).toBeVisible();

  await page.goto("/account");
  await expect(page.getByText(`${solana.payout}: ${solana.statuses.paid}`)).toBeVisible();
  expect(wallet.balance).toBe(10 * SOL - 3 * FEE);
  await inspect(page, "sol-wallet");
});

test("an admin connects a wallet, reads the books, and disconnects it", async ({ page, site, words }) => {
  const { solana } = words;
  const wallet = await Wallet.holding(site.cluster, 10 * SOL);
  await wallet.install(page);
  await signUp(page, site.server, "Olga", ["admin"]);
  await page.goto("/account");
  await button(page, solana.connect(WALLET_NAME)).click();
  await expect(page.getByText(wallet.address)).toBeVisible();

  await wallet.send(site.treasury.address, SOL, "assize:treasury");
  await page.goto("/treasury");
  await choose(page, "SOL");
  await expect(heading(page, solana.books.title)).toBeVisible();
  await expect(page.getByText(solana.outcomes.funded).first()).toBeVisible();
  await inspect(page, "sol-treasury");

  await page.goto("/account");
  await confirm(page, solana.disconnect);
  await expect(button(page, solana.connect(WALLET_NAME))).toBeVisible();
});
