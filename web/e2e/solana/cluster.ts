// A cluster for tests: LiteSVM behind JSON-RPC on loopback. Signatures, execution, fees and rent are Solana's own.
// Slots, finality and history are this file's, and a test can hold them back.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

import {
  type Address,
  decompileTransactionMessage,
  getCompiledTransactionMessageDecoder,
  getSignatureFromTransaction,
  getTransactionDecoder,
  type Instruction,
  lamports,
} from "@solana/kit";
import { getTransferSolInstructionDataDecoder, SYSTEM_PROGRAM_ADDRESS } from "@solana-program/system";
import { FailedTransactionMetadata, LiteSVM } from "litesvm";

export const MEMO_PROGRAM = "MemoSq4gqABAXKb96qnH8TysNcWxMyWCqXgDLGmfcHr" as Address;
const BLOCKHASH_LIFE = 150;
/** Short, so that every test reads its history in several pages. */
const PAGE = 3;

interface Landed {
  signature: string;
  slot: number;
  blockTime: number;
  err: string | null;
  keys: readonly Address[];
  instructions: unknown[];
  preBalances: number[];
  postBalances: number[];
}

interface Options {
  commitment?: string;
  before?: string;
  minContextSlot?: number;
}

function parse({ programAddress: programId, accounts = [], data = new Uint8Array() }: Instruction): unknown {
  if (programId === MEMO_PROGRAM)
    return { program: "spl-memo", programId, parsed: new TextDecoder().decode(data) };
  if (programId !== SYSTEM_PROGRAM_ADDRESS) return { programId };
  const [source, destination] = accounts.map(({ address }) => address);
  const info = {
    source,
    destination,
    lamports: Number(getTransferSolInstructionDataDecoder().decode(data).amount),
  };
  return { program: "system", programId, parsed: { type: "transfer", info } };
}

export class Cluster {
  url = "";
  genesis = "LiteSVM1111111111111111111111111111111111111";
  /** The oldest slot that the node admits to remembering. */
  oldest = 0;
  /** The time of the next block, if not the present. */
  time?: Date;
  /** Whether blocks become final. */
  isFinalising = true;
  /** Whether the index of addresses keeps up with the blocks. */
  isIndexing = true;
  /** What becomes of a transaction that comes by RPC. A silent node runs it and never answers. */
  sending: "runs" | "silent" | "lost" | "fails" = "runs";
  /** The error with which the node answers everything, if any. */
  outage = "";
  /** Every transaction that came by RPC, in base64. */
  readonly received: string[] = [];
  /** How often the treasury's keeper has begun a round. */
  rounds = 0;

  private readonly svm = new LiteSVM();
  private readonly landed: Landed[] = [];
  private slot = 10;
  private finalSlot = 10;
  private indexedSlot = 10;
  private lastValidHeight = 10 + BLOCKHASH_LIFE;
  private readonly server = createServer((request, response) => {
    void json(request).then((body) => {
      const { id, method, params } = body as { id: number; method: string; params: unknown[] };
      let answer;
      try {
        answer = { result: this.answer(method, params) };
      } catch (error) {
        answer = { error: { code: -32002, message: (error as Error).message } };
      }
      if (method === "sendTransaction" && this.sending === "silent") return;
      response
        .setHeader("content-type", "application/json")
        .end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
    });
  });

  async start(): Promise<void> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  /** Gives an address a balance that has no history. */
  endow(address: Address, amount: number): void {
    this.svm.airdrop(address, lamports(BigInt(amount)));
  }

  balance(address: Address): number {
    return Number(this.svm.getBalance(address) ?? 0);
  }

  get lifetime(): { blockhash: ReturnType<LiteSVM["latestBlockhash"]>; lastValidBlockHeight: bigint } {
    return { blockhash: this.svm.latestBlockhash(), lastValidBlockHeight: BigInt(this.lastValidHeight) };
  }

  /** Lets empty blocks pass. The blockhash expires with its last one. */
  pass(blocks: number): void {
    this.slot += blocks;
    if (this.slot <= this.lastValidHeight) return;
    this.svm.expireBlockhash();
    this.lastValidHeight = this.slot + BLOCKHASH_LIFE;
  }

  /** Runs a signed transaction in a block of its own, and gives its signature. One that would fail is thrown out. */
  run(bytes: Uint8Array, { preflight = true } = {}): string {
    const transaction = getTransactionDecoder().decode(bytes);
    const signature = getSignatureFromTransaction(transaction);
    const message = getCompiledTransactionMessageDecoder().decode(transaction.messageBytes);
    const keys = message.staticAccounts;
    const rehearsal = this.svm.simulateTransaction(transaction);
    if (preflight && rehearsal instanceof FailedTransactionMetadata) {
      const cause = /err: (\w+)/.exec(rehearsal.toString())?.[1];
      const text = cause === "AlreadyProcessed" ? "This transaction has already been processed" : cause;
      throw new Error(`Transaction simulation failed: ${text}`);
    }
    const preBalances = keys.map((key) => this.balance(key));
    const outcome = this.svm.sendTransaction(transaction);
    this.pass(1);
    this.landed.push({
      signature,
      slot: this.slot,
      blockTime: Math.floor((this.time ?? new Date()).getTime() / 1000),
      err: outcome instanceof FailedTransactionMetadata ? outcome.toString() : null,
      keys,
      instructions: [...decompileTransactionMessage(message).instructions].map(parse),
      preBalances,
      postBalances: keys.map((key) => this.balance(key)),
    });
    return signature;
  }

  /** Runs a transaction while its payer has too little for it, so that it lands, fails and costs its fee. */
  private runInVain(bytes: Uint8Array): string {
    const [payer] = Object.keys(getTransactionDecoder().decode(bytes).signatures) as [Address];
    const shift = (amount: number): void => {
      const account = this.svm.getAccount(payer);
      if (account.exists)
        this.svm.setAccount({ ...account, lamports: lamports(account.lamports + BigInt(amount)) });
    };
    const hidden = this.balance(payer) - 1_000_000;
    shift(-hidden);
    const signature = this.run(bytes, { preflight: false });
    shift(hidden);
    return signature;
  }

  private send(encoded: string): string {
    const bytes = Buffer.from(encoded, "base64");
    this.received.push(encoded);
    if (this.sending === "lost") return getSignatureFromTransaction(getTransactionDecoder().decode(bytes));
    if (this.sending !== "fails") return this.run(bytes);
    this.sending = "runs";
    const signature = this.runInVain(bytes);
    // As on a cluster, the next transaction has a newer blockhash.
    this.pass(BLOCKHASH_LIFE);
    return signature;
  }

  private answer(method: string, params: unknown[]): unknown {
    if (this.outage) throw new Error(this.outage);
    if (this.isFinalising) this.finalSlot = this.slot;
    if (this.isIndexing) this.indexedSlot = this.slot;
    const options = (params.at(-1) ?? {}) as Options;
    const slot = (options.commitment ?? "finalized") === "finalized" ? this.finalSlot : this.slot;
    if ((options.minContextSlot ?? 0) > slot) throw new Error("Minimum context slot has not been reached");
    const visible = this.landed.filter((each) => each.slot <= slot).reverse();
    const [subject] = params;

    switch (method) {
      case "getGenesisHash":
        this.rounds += 1;
        return this.genesis;
      case "getFirstAvailableBlock":
        return this.oldest;
      case "getEpochInfo":
        return { absoluteSlot: slot, blockHeight: slot };
      case "getBalance":
        return { context: { slot: this.slot }, value: this.balance(subject as Address) };
      case "getLatestBlockhash":
        return { context: { slot }, value: { ...this.lifetime, lastValidBlockHeight: this.lastValidHeight } };
      case "sendTransaction":
        return this.send(subject as string);
      case "getSignaturesForAddress": {
        const own = visible.filter(
          (each) => each.slot <= this.indexedSlot && each.keys.includes(subject as Address),
        );
        const start = own.findIndex((each) => each.signature === options.before) + 1;
        return own
          .slice(start, start + PAGE)
          .map(({ signature, slot, blockTime, err }) => ({ signature, slot, blockTime, err }));
      }
      case "getSignatureStatuses": {
        const found = (subject as string[]).map((wanted) =>
          this.landed.find((each) => each.signature === wanted),
        );
        const status = ({ slot, err }: Landed) => ({
          slot,
          err,
          confirmationStatus: slot <= this.finalSlot ? "finalized" : "confirmed",
        });
        return { context: { slot: this.slot }, value: found.map((each) => (each ? status(each) : null)) };
      }
      case "getTransaction": {
        const found = visible.find((each) => each.signature === subject);
        if (!found) return null;
        const { err, preBalances, postBalances, keys, instructions } = found;
        const message = { accountKeys: keys.map((pubkey) => ({ pubkey })), instructions };
        return { slot: found.slot, meta: { err, preBalances, postBalances }, transaction: { message } };
      }
      default:
        throw new Error("Method not found");
    }
  }
}
