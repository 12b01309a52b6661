// Signing in with a wallet, through the API.
import { expect } from "@playwright/test";

import { BRIDGE } from "../harness.ts";
import { type Schemas, SOL, test, until } from "./site.ts";
import { Wallet } from "./wallet.ts";

test.skip(({ isMobile }) => isMobile, "No page is involved.");

const DAY = 86_400_000;
const SPENT = /^400 That message was used already/;
const signUp = (name: string) => ({ name, password: "four quiet herons at dawn" });

test("a signature is good once, for its wallet, its purpose and its site", async ({ site }) => {
  const [wallet, other] = [await Wallet.holding(site.cluster, 0), await Wallet.holding(site.cluster, 0)];
  const [ada, eve] = [site.visitor(), site.visitor()];
  for (const address of ["", "0x1234", `${wallet.address}1`, site.treasury.address]) {
    expect(await ada.refusal("solana/nonces", { address })).toMatch(/^400 That is/);
  }

  const { nonce, message } = await ada.ask<Schemas["WalletNonce"]>("solana/nonces", {
    address: wallet.address,
  });
  expect(message.split("\n", 2)).toEqual([
    `${new URL(site.server.url).host} wants you to sign in with your Solana account:`,
    wallet.address,
  ]);
  expect(await eve.refusal("solana/session", { nonce, signature: await other.signMessage(message) })).toMatch(
    /^400 That is not this wallet/,
  );
  expect(
    await ada.refusal("solana/session", { nonce, signature: await wallet.signMessage(message) }),
  ).toMatch(SPENT);

  const proof = await ada.proof(wallet);
  const tries = await Promise.all(
    Array.from({ length: 10 }, () => ada.send("POST", "solana/session", proof)),
  );
  expect(tries.filter(({ ok }) => ok)).toHaveLength(1);
  const { person } = await ada.ask<{ person: Schemas["Person"] }>("me");
  expect(await site.visitor().signIn(wallet)).toEqual(person);
  expect(await eve.refusal("solana/session", await ada.proof(wallet, "connect"))).toMatch(SPENT);
  expect(await ada.refusal("solana/wallet", undefined, "DELETE")).toMatch(/^409 .* only way to sign in/);

  await eve.ask("accounts", signUp("Eve"));
  expect(await eve.refusal("solana/wallet", await ada.proof(other, "connect"), "PUT")).toMatch(SPENT);
  expect(await eve.refusal("solana/wallet", await eve.proof(wallet, "connect"), "PUT")).toMatch(
    /^409 .* another account/,
  );

  const early = await ada.proof(wallet);
  await site.configure({ server: 'public_url = "https://assize.example.org"', accounts: "sign_up = false" });
  expect(await ada.refusal("solana/session", early)).toMatch(SPENT);
  expect(await site.visitor().signIn(wallet)).toEqual(person);
  expect(await eve.refusal("solana/session", await eve.proof(other))).toMatch(/^403 .* no sign-ups/);
});

test("a wallet lends its age to one account", async ({ site }) => {
  await site.configure({ stakes: `min_age_seconds = ${(30 * DAY) / 1000}` });
  const challenge = await site.challengeOf(BRIDGE);
  const wallet = await Wallet.holding(site.cluster, 10 * SOL);
  for (const days of [40, 9, 8, 7, 6]) {
    site.cluster.time = new Date(Date.now() - days * DAY);
    await wallet.send(wallet.address, 1);
  }
  site.cluster.time = undefined;

  for (const [name, isOldEnough] of [
    ["Grace", true],
    ["Heidi", false],
  ] as const) {
    const member = site.visitor();
    const mayChallenge = async () =>
      (await member.ask<Schemas["VerdictStakes"]>(`reports/${challenge.report_id}/claims/C1/stakes`))
        .may_challenge;
    await member.ask("accounts", signUp(name));
    expect((await mayChallenge()).refusal?.code).toBe("account_age");
    await member.ask("solana/wallet", await member.proof(wallet, "connect"), "PUT");
    await until(async () => (await member.wallet())?.since).toBeTruthy();
    expect((await mayChallenge()).allowed).toBe(isOldEnough);
    await member.ask("solana/wallet", undefined, "DELETE");
    expect((await mayChallenge()).refusal?.code).toBe("account_age");
  }
});
