// A wallet that really signs, with @solana/kit: a second implementation beside the server's.
import { randomBytes } from "node:crypto";

import type { Page } from "@playwright/test";
import {
  type Address,
  appendTransactionMessageInstructions,
  compileTransaction,
  createKeyPairSignerFromPrivateKeyBytes,
  createTransactionMessage,
  getAddressEncoder,
  getBase58Encoder,
  getTransactionDecoder,
  getTransactionEncoder,
  type KeyPairSigner,
  pipe,
  setTransactionMessageFeePayerSigner,
  setTransactionMessageLifetimeUsingBlockhash,
  signBytes,
  signTransaction,
  type Transaction,
} from "@solana/kit";
import { getTransferSolInstruction } from "@solana-program/system";

import { type Cluster, MEMO_PROGRAM } from "./cluster.ts";

export const WALLET_NAME = "Test Wallet";

export class Wallet {
  /** Whether its owner says no to whatever a page asks. */
  declines = false;
  private transfers = 0;

  private constructor(
    private readonly cluster: Cluster,
    private readonly signer: KeyPairSigner,
    /** What `solana-keygen` would write. */
    readonly keyPair: number[],
  ) {}

  static async holding(cluster: Cluster, amount: number): Promise<Wallet> {
    const seed = randomBytes(32);
    const signer = await createKeyPairSignerFromPrivateKeyBytes(seed);
    if (amount > 0) cluster.endow(signer.address, amount);
    return new Wallet(cluster, signer, [...seed, ...getAddressEncoder().encode(signer.address)]);
  }

  get address(): Address {
    return this.signer.address;
  }

  get balance(): number {
    return this.cluster.balance(this.address);
  }

  async signMessage(message: string): Promise<string> {
    return Buffer.from(await signBytes(this.signer.keyPair.privateKey, Buffer.from(message))).toString(
      "base64",
    );
  }

  /** Signs a transaction that the server drafted. */
  signDraft(draft: string): Promise<Uint8Array> {
    return this.sign(getTransactionDecoder().decode(Buffer.from(draft, "base64")));
  }

  /** Makes a transfer of its own, and runs it. A second memo keeps two alike apart, as a new blockhash would. */
  async send(destination: string, amount: number, memo?: string, preflight = true): Promise<string> {
    const memos = [`transfer ${++this.transfers}`, ...(memo ? [memo] : [])];
    const instructions = [
      getTransferSolInstruction({ source: this.signer, destination: destination as Address, amount }),
      ...memos.map((text) => ({ programAddress: MEMO_PROGRAM, data: Buffer.from(text) })),
    ];
    const message = pipe(
      createTransactionMessage({ version: 0 }),
      (message) => setTransactionMessageFeePayerSigner(this.signer, message),
      (message) => setTransactionMessageLifetimeUsingBlockhash(this.cluster.lifetime, message),
      (message) => appendTransactionMessageInstructions(instructions, message),
    );
    return this.cluster.run(await this.sign(compileTransaction(message)), { preflight });
  }

  private async sign(transaction: Transaction): Promise<Uint8Array> {
    return Uint8Array.from(
      getTransactionEncoder().encode(await signTransaction([this.signer.keyPair], transaction)),
    );
  }

  /** Offers itself to a browser's pages as an extension does, by the Wallet Standard. */
  async install(page: Page): Promise<void> {
    await page.exposeFunction("askTestWallet", async (job: string, input: number[], chain?: string) => {
      if (this.declines) throw new Error("User rejected the request.");
      const bytes = Buffer.from(input);
      if (job === "message") return [...Buffer.from(await this.signMessage(bytes.toString()), "base64")];
      if (chain !== "solana:localnet") throw new Error(`This wallet is not on ${chain}.`);
      return [...getBase58Encoder().encode(this.cluster.run(await this.signDraft(bytes.toString("base64"))))];
    });
    await page.addInitScript(announce, { name: WALLET_NAME, address: this.address });
  }
}

/** Runs in the page. */
function announce({ name, address }: { name: string; address: string }): void {
  type Ask = (job: string, input: number[], chain?: string) => Promise<number[]>;
  const ask = async (job: string, input: Uint8Array, chain?: string) =>
    Uint8Array.from(
      await (window as unknown as { askTestWallet: Ask }).askTestWallet(job, [...input], chain),
    );
  const chains = ["solana:localnet"];
  const wallet = {
    version: "1.0.0",
    name,
    icon: `data:image/svg+xml;base64,${btoa('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="teal"/></svg>')}`,
    chains,
    accounts: [],
    features: {
      "standard:connect": { connect: () => Promise.resolve({ accounts: [{ address, chains }] }) },
      "solana:signMessage": {
        signMessage: async ({ message }: { message: Uint8Array }) => [
          { signedMessage: message, signature: await ask("message", message) },
        ],
      },
      "solana:signAndSendTransaction": {
        signAndSendTransaction: async ({
          transaction,
          chain,
        }: {
          transaction: Uint8Array;
          chain: string;
        }) => [{ signature: await ask("transaction", transaction, chain) }],
      },
    },
  };
  addEventListener("wallet-standard:app-ready", (event) =>
    (event as CustomEvent<{ register: (wallet: unknown) => void }>).detail.register(wallet),
  );
}
