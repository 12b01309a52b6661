// Real signed transactions, through the API.
import { expect } from "@playwright/test";
import { getBase58Decoder } from "@solana/kit";

import { BRIDGE, WALL } from "../harness.ts";
import { type Client, FEE, NODE_KEY, type Schemas, SOL, test, until } from "./site.ts";
import { Wallet } from "./wallet.ts";

test.skip(({ isMobile }) => isMobile, "No page is involved.");

const order = (client: Client, challenge: unknown) =>
  client.ask<Schemas["SolStake"]>("solana/stakes", challenge);

async function opened(client: Client, stake: string): Promise<string> {
  await until(async () => (await client.stake(stake)).status).toBe("opened");
  return `challenges/${(await client.stake(stake)).challenge_id}`;
}

async function settled(client: Client, challenge: string, status: string): Promise<Schemas["Challenge"]> {
  await until(async () => (await client.ask<Schemas["Challenge"]>(challenge)).status).toBe(status);
  return client.ask(challenge);
}

test("a deposit counts once it is final, and only once", async ({ site }) => {
  await site.configure({ stakes: "" });
  const { cluster } = site;
  const [ada, wallet] = await site.member();
  const stake = await order(ada, await site.challengeOf(BRIDGE));
  await site.balanced();
  const [before, playMoney] = [await site.books(), await site.free("play")];

  cluster.isFinalising = false;
  const bytes = await site.pay(ada, wallet, stake.id);
  await site.round();
  expect(await ada.stake(stake.id)).toMatchObject({ status: "waiting", transfers: [] });
  cluster.isFinalising = true;
  expect(await ada.ask(await opened(ada, stake.id))).toMatchObject({
    currency: "sol",
    stake: 2,
    status: "voting",
  });

  // The same bytes again, the same history after a crash, and the same memo in a new transfer.
  expect(() => cluster.run(bytes)).toThrow("already been processed");
  await site.server.kill();
  await wallet.send(stake.treasury, stake.lamports, stake.memo);
  await site.server.start();
  await site.balanced();
  expect((await ada.stake(stake.id)).transfers).toMatchObject([
    { outcome: "returned", reason: "repeated" },
    { outcome: "staked" },
  ]);
  expect((await site.books()).ledger_lamports).toBe(before.ledger_lamports + 2 * SOL);
  expect(wallet.balance).toBe(8 * SOL - 3 * FEE);
  expect(await ada.ask("me/challenges")).toMatchObject({ total: 1 });
  expect(await site.free("play")).toBe(playMoney);
  expect(await ada.ask("me/balance?currency=play")).toMatchObject({ balance: 1000 });
});

test("a transfer that opens no challenge goes back", async ({ site }) => {
  await site.configure({ stakes: "" });
  const [[ada, wallet], [bob, rival]] = [await site.member(), await site.member()];
  const stranger = await Wallet.holding(site.cluster, 10 * SOL);
  const challenge = await site.challengeOf(BRIDGE);
  for (const stake of [-1, 0, 1.0000000001, 1e30, "two"]) {
    expect(await ada.refusal("solana/stakes", { ...challenge, stake })).toMatch(/^400 .*stake/);
  }
  const [{ id, treasury, lamports, memo }, first] = [
    await order(ada, challenge),
    await order(bob, challenge),
  ];
  expect(await bob.refusal(`solana/stakes/${id}`, undefined, "GET")).toMatch(/^404/);

  await wallet.send(treasury, lamports - 1, memo);
  await wallet.send(treasury, lamports + 1, memo);
  await stranger.send(treasury, lamports, memo);
  await wallet.send(treasury, SOL, "assize:stake:\0'; --");
  await wallet.send(treasury, SOL);
  await wallet.send(treasury, 50 * SOL, memo, false);
  await site.balanced();
  expect((await ada.stake(id)).status).toBe("waiting");
  expect(wallet.balance).toBe(10 * SOL - 9 * FEE);
  expect(stranger.balance).toBe(10 * SOL - 2 * FEE);

  await site.pay(bob, rival, first.id);
  await opened(bob, first.id);
  expect(await ada.refusal(`solana/stakes/${id}/transaction`)).toMatch(/^409/);
  await wallet.send(treasury, lamports, memo);
  await site.balanced();
  expect(await ada.stake(id)).toMatchObject({
    status: "refused",
    challenge_id: null,
    refusal: expect.stringContaining("challenge"),
  });
  expect(wallet.balance).toBe(10 * SOL - 11 * FEE);
  const reasons = (await ada.wallet())?.transfers.map(({ reason }) => reason).sort();
  expect(reasons).toEqual(["refused", "unknown_stake", "unknown_stake", "wrong_amount", "wrong_amount"]);
});

test("a crash before a refund is confirmed does not pay it twice", async ({ site }) => {
  const { cluster, server } = site;
  const [ada, wallet] = await site.member();
  const stake = await order(ada, await site.challengeOf(BRIDGE));
  cluster.received.length = 0;
  cluster.sending = "silent";
  await site.pay(ada, wallet, stake.id);
  await settled(ada, await opened(ada, stake.id), "refunded");
  await until(() => cluster.received.length).toBeGreaterThan(0);
  await server.kill();
  expect(wallet.balance).toBe(10 * SOL - FEE);

  Object.assign(cluster, { sending: "runs", isFinalising: false });
  await server.start();
  await site.round();
  expect((await ada.wallet())?.payouts).toMatchObject([{ status: "sent" }]);
  expect(cluster.received.length).toBeGreaterThan(1);

  // By the time that it is final, its blockhash has long expired.
  cluster.pass(1000);
  cluster.isFinalising = true;
  await site.balanced();
  expect(new Set(cluster.received).size).toBe(1);
  expect((await ada.wallet())?.payouts).toMatchObject([{ status: "paid", lamports: 2 * SOL }]);
  expect(wallet.balance).toBe(10 * SOL - FEE);
});

test("a payout is signed anew only when the last can never run", async ({ site }) => {
  const { cluster, server, treasury } = site;
  const [ada, wallet] = await site.member();
  const signed = () => new Set(cluster.received).size;
  cluster.pass(1000);
  cluster.received.length = 0;
  cluster.sending = "lost";
  await wallet.send(treasury.address, SOL);
  await until(signed).toBe(1);
  await server.kill();
  await server.start();
  await site.round();

  // It has expired in blocks that are not final, and so could be forked away.
  cluster.isFinalising = false;
  cluster.pass(1000);
  await site.round();
  expect(signed()).toBe(1);

  // The second runs, and expires before the node's index has it.
  Object.assign(cluster, { isFinalising: true, isIndexing: false, sending: "runs" });
  await until(() => wallet.balance).toBe(10 * SOL - 2 * FEE);
  cluster.pass(1000);
  await site.round();
  await site.round();
  expect((await ada.wallet())?.payouts).toMatchObject([{ status: "sent" }]);
  cluster.isIndexing = true;
  await site.balanced();
  expect([signed(), wallet.balance]).toEqual([2, 10 * SOL - 2 * FEE]);
});

test("a payout whose transaction fails is made again", async ({ site }) => {
  const [, wallet] = await site.member();
  const free = await site.free();
  site.cluster.sending = "fails";
  await wallet.send(site.treasury.address, SOL);
  await site.balanced();
  expect(wallet.balance).toBe(10 * SOL - 2 * FEE);
  expect(await site.free()).toBe(free - FEE);
});

test("a won challenge pays its challenger, who has since deleted their account", async ({ site }) => {
  await site.configure({ stakes: "vote_seconds = 6" });
  const [[ada, wallet], [voter, purse]] = [await site.member(), await site.member()];
  const stake = await order(ada, await site.challengeOf(WALL));
  const free = await site.free();
  await site.pay(ada, wallet, stake.id);
  const challenge = await opened(ada, stake.id);
  await voter.ask(`${challenge}/votes`, { side: "challenger" });
  await ada.ask("me/deletion", { confirm: true });
  const { payout, multiplier } = await settled(voter, challenge, "won");
  await site.balanced();

  const paid = Math.round(payout * SOL);
  expect(paid).toBe(2 * SOL * multiplier - 0.04 * SOL);
  expect([wallet.balance, purse.balance]).toEqual([8 * SOL - FEE + paid, 10 * SOL]);
  expect(await site.free()).toBe(free + 2 * SOL - paid - FEE);
});

test("gifts and withdrawals reach the treasury, and dust costs it nothing", async ({ site }) => {
  const [, wallet] = await site.member();
  const faucet = await Wallet.holding(site.cluster, 10 * SOL);
  const free = await site.free();
  await wallet.send(site.treasury.address, 3 * SOL, "assize:treasury");
  await faucet.send(site.treasury.address, SOL);
  await wallet.send(site.treasury.address, FEE, "assize:payout:forged");
  await site.treasury.send(wallet.address, SOL);
  await site.balanced();
  expect(await site.free()).toBe(free + 3 * SOL);
  expect((await site.books()).problem).toBeNull();
});

test("nothing is asked for or paid while the books cannot be trusted", async ({ site }) => {
  const { cluster, treasury } = site;
  const [ada, wallet] = await site.member();
  const challenge = { report_id: "none", claim_id: "C1", stake: 1, sources: [], explanation: "" };
  const problem = async () => (await site.books()).problem;
  const { genesis } = cluster;
  for (const [change, cause] of [
    [{ genesis: "5eykt4UsFv8P8NJdTREpY1vzqKqZKvdpKuc147dw2N9d" }, "is a node of mainnet"],
    [{ genesis: "Another111111111111111111111111111111111111" }, "a database of its own"],
    [{ genesis, oldest: 1e9 }, "has forgotten slot"],
    [{ oldest: 0, outage: `The key ${NODE_KEY} is not valid` }, "The key … is not valid"],
  ] as const) {
    Object.assign(cluster, change);
    await until(async () => String(await problem())).toContain(cause);
    expect(await ada.refusal("solana/stakes", challenge)).toMatch(/^502 SOL cannot be staked just now/);
  }

  const unknown = await treasury.send(wallet.address, SOL, "assize:payout:of-a-newer-copy");
  await wallet.send(treasury.address, SOL);
  cluster.outage = "";
  await until(async () => String(await problem())).toContain(`resume_after = "${unknown}"`);
  expect((await site.books()).unpaid).toMatchObject([{ status: "waiting" }]);
  site.resumeAfter = unknown;
  await site.configure();
  await site.balanced();

  const told = [
    site.server.log,
    JSON.stringify(await site.books()),
    JSON.stringify(await ada.ask("solana")),
  ].join();
  expect(site.server.log).toContain(treasury.address);
  const key = Buffer.from(treasury.keyPair);
  const spellings = [
    getBase58Decoder().decode(key),
    key.toString("hex"),
    key.toString("base64"),
    key.join(),
    key.join(", "),
  ];
  for (const secret of [NODE_KEY, ...spellings.map((text) => text.slice(0, 24))])
    expect(told).not.toContain(secret);
});
