// A server whose treasury is on the tests' cluster. It is offline, and that cluster is the only node that it is given.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect } from "@playwright/test";

import type { components } from "../../generated/api";
import { test as base } from "../harness.ts";
import { Server } from "../server.ts";
import { Cluster } from "./cluster.ts";
import { Wallet } from "./wallet.ts";

export type Schemas = components["schemas"];

export const SOL = 1e9;
export const FEE = 5000;
export const RESERVE = SOL / 100;
/** Stands for the key that providers put in a node's address. */
export const NODE_KEY = "provider-key-0123456789";
export const EXPLANATION =
  "The library's only source is a summary. The county's own archive gives another account, and so does the engineer's report.";
export const SOURCES = ["https://archive.example.org/bridges", "https://engineers.example.com/report"];

/** Somebody who uses the API. */
export class Client {
  private cookie = "";

  constructor(private readonly server: Server) {}

  async send(method: string, path: string, body?: unknown): Promise<Response> {
    const headers = { "content-type": "application/json", cookie: this.cookie };
    const response = await fetch(`${this.server.url}/api/v1/${path}`, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const session = response.headers.getSetCookie().find((cookie) => cookie.startsWith("assize_session="));
    this.cookie = session?.split(";")[0] ?? this.cookie;
    return response;
  }

  async ask<T>(path: string, body?: unknown, method = body ? "POST" : "GET"): Promise<T> {
    const response = await this.send(method, path, body);
    const text = await response.text();
    expect(response.ok, `${method} ${path}: ${text}`).toBe(true);
    return JSON.parse(text || "null") as T;
  }

  /** The status and the message of a refusal. */
  async refusal(path: string, body?: unknown, method = "POST"): Promise<string> {
    const response = await this.send(method, path, body);
    return `${response.status} ${((await response.json()) as Record<string, string>).error_message}`;
  }

  async proof(
    wallet: Wallet,
    purpose: Schemas["WalletPurpose"] = "sign_in",
  ): Promise<Schemas["WalletProof"]> {
    const { nonce, message } = await this.ask<Schemas["WalletNonce"]>("solana/nonces", {
      address: wallet.address,
      purpose,
    });
    return { nonce, signature: await wallet.signMessage(message) };
  }

  async signIn(wallet: Wallet): Promise<Schemas["Person"]> {
    return (await this.ask<{ person: Schemas["Person"] }>("solana/session", await this.proof(wallet))).person;
  }

  async wallet(): Promise<Schemas["SolWallet"] | null> {
    return (await this.ask<Schemas["SolWalletPage"]>("solana/wallet")).wallet;
  }

  stake(id: string): Promise<Schemas["SolStake"]> {
    return this.ask(`solana/stakes/${id}`);
  }
}

export class Site {
  readonly server: Server;
  readonly admin: Client;
  resumeAfter = "";
  private readonly folder = mkdtempSync(join(tmpdir(), "assize-treasury-"));
  private settings = "";

  private constructor(
    readonly cluster: Cluster,
    readonly treasury: Wallet,
  ) {
    writeFileSync(join(this.folder, "key.json"), JSON.stringify(treasury.keyPair));
    this.server = new Server("").stock();
    this.admin = new Client(this.server);
  }

  static async open(): Promise<Site> {
    const cluster = new Cluster();
    await cluster.start();
    const treasury = await Wallet.holding(cluster, 0);
    // History from before the first start is never booked: this would be sent back.
    await (await Wallet.holding(cluster, 101 * SOL)).send(treasury.address, 100 * SOL, "assize:stake:old");
    const site = new Site(cluster, treasury);
    await site.configure();
    const { name } = await site.admin.signIn(await Wallet.holding(cluster, 0));
    site.server.run("admin", "grant", name ?? "", "admin");
    return site;
  }

  /** Restarts with these lines among its settings, unless it has them. */
  async configure({ stakes = "vote_seconds = 1", server = "", accounts = "" } = {}): Promise<void> {
    const settings = `[cases.visitors]
library = true
[server]
cases_per_minute = 1000
${server}
[stakes]
preset = "small_group"
quorum = 1
loss_limit_percent = 100
${stakes}
[solana]
cluster = "localnet"
rpc_url = "${this.cluster.url}/?api-key=${NODE_KEY}"
treasury_key_file = '${join(this.folder, "key.json")}'
poll_milliseconds = 100
resume_after = "${this.resumeAfter}"
[accounts]
new_per_address = 1000
${accounts}`;
    if (settings === this.settings) return;
    this.settings = settings;
    await this.server.kill();
    this.server.configure(settings);
    await this.server.start();
  }

  async close(): Promise<void> {
    await this.server.remove();
    this.cluster.stop();
    rmSync(this.folder, { recursive: true });
  }

  visitor(): Client {
    return new Client(this.server);
  }

  /** Somebody who has signed in with a wallet of 10 SOL. */
  async member(): Promise<[Client, Wallet]> {
    const [client, wallet] = [this.visitor(), await Wallet.holding(this.cluster, 10 * SOL)];
    await client.signIn(wallet);
    return [client, wallet];
  }

  /** Publishes a verdict, and gives a challenge to it. */
  async challengeOf(input: string, stake = 2): Promise<Schemas["ChallengeRequest"]> {
    const publisher = this.visitor();
    const { id } = await publisher.ask<{ id: string }>("cases", { input, depth: "quick" });
    await until(async () => (await publisher.ask<{ status: string }>(`cases/${id}`)).status).toBe("finished");
    const report = await publisher.ask<{ id: string }>(`cases/${id}/publication`, undefined, "POST");
    return { report_id: report.id, claim_id: "C1", stake, sources: SOURCES, explanation: EXPLANATION };
  }

  /** Sends a stake as the server drafts it, and gives the signed bytes. */
  async pay(client: Client, wallet: Wallet, stake: string): Promise<Uint8Array> {
    const draft = await client.ask<Schemas["SolDraft"]>(
      `solana/stakes/${stake}/transaction`,
      undefined,
      "POST",
    );
    const bytes = await wallet.signDraft(draft.transaction);
    this.cluster.run(bytes);
    return bytes;
  }

  /** Waits until the server has made a whole round since now. */
  async round(): Promise<void> {
    const begun = this.cluster.rounds;
    await until(() => this.cluster.rounds).toBeGreaterThan(begun + 1);
  }

  books(): Promise<Schemas["SolBooks"]> {
    return this.admin.ask("solana/books");
  }

  async free(currency = "sol"): Promise<number> {
    return Math.round(
      (await this.admin.ask<Schemas["Treasury"]>(`treasury?currency=${currency}`)).available * SOL,
    );
  }

  /** Waits until nothing is owed, and checks the books against the chain. */
  async balanced(): Promise<void> {
    await this.round();
    await until(async () => (await this.books()).unpaid_lamports).toBe(0);
    const { ledger_lamports: ledger, fee_reserve_lamports: reserve } = await this.books();
    expect([ledger, reserve]).toEqual([this.treasury.balance - RESERVE, RESERVE]);
  }
}

export function until<T>(look: () => T | Promise<T>): ReturnType<typeof expect.poll<T>> {
  return expect.poll(look, { intervals: [50] });
}

/* eslint-disable no-empty-pattern -- Playwright reads a fixture's needs from its pattern */
export const test = base.extend<{ site: Site }, { openSite: Site }>({
  openSite: [
    async ({}, use) => {
      const site = await Site.open();
      await use(site);
      await site.close();
    },
    { scope: "worker" },
  ],
  site: async ({ openSite }, use) => {
    await openSite.configure();
    await use(openSite);
  },
  baseURL: ({ openSite }, use) => use(openSite.server.url),
});
/* eslint-enable no-empty-pattern */
