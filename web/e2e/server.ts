// The real binary, offline, with a data folder of its own and the models of the usual cache.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const BINARY = process.env.ASSIZE_BINARY ?? join(import.meta.dirname, "../../target/debug/assize");

/** The address that the server offers for sharing. No test asks it for anything. */
export const PUBLIC_URL = "https://assize.example.org";

/** The caller's keys and settings stay out. */
const ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(([name]) =>
    /^(PATH|HOME|HF_HOME|HF_HUB_CACHE|XDG_CACHE_HOME)$/.test(name),
  ),
);

export class Server {
  url = "";
  /** The private link that signs the operator in. */
  operatorLink = "";
  /** What it has logged, in all its starts. */
  log = "";
  private readonly folder = mkdtempSync(join(tmpdir(), "assize-e2e-"));
  private readonly file = join(this.folder, "config.toml");
  private readonly options: string[];
  private process?: ChildProcess;

  constructor(config: string) {
    this.configure(config);
    this.options = ["--offline", "--config", this.file, "--data-dir", join(this.folder, "data")];
  }

  /** Replaces the configuration, from the next start on. */
  configure(config: string): void {
    writeFileSync(this.file, config);
  }

  /** Runs a command on this server's data, and gives what it printed. */
  run(...args: string[]): string {
    return execFileSync(BINARY, [...args, ...this.options], {
      env: ENVIRONMENT,
      stdio: "pipe",
      encoding: "utf8",
    });
  }

  /** How another program starts a command on this server's data. */
  command(...args: string[]): { command: string; args: string[]; env: Record<string, string>; cwd: string } {
    const env = ENVIRONMENT as Record<string, string>;
    return { command: BINARY, args: [...args, ...this.options], env, cwd: this.folder };
  }

  /** Adds the test documents to the library. A travel blog gets the lowest tier. */
  stock(): this {
    const lines = readFileSync(join(import.meta.dirname, "library.jsonl"), "utf8").split("\n");
    for (const tier of ["2", "4"]) {
      const file = join(this.folder, `tier-${tier}.jsonl`);
      writeFileSync(file, lines.filter((line) => line.includes("travel.") === (tier === "4")).join("\n"));
      this.run("library", "add", file, "--tier", tier);
    }
    return this;
  }

  /** Starts on a free port, and afterwards on the same one, unless the flags say otherwise. */
  async start(flags = ["--listen", this.url ? new URL(this.url).host : "127.0.0.1:0"]): Promise<void> {
    const child = spawn(BINARY, ["serve", "--json", ...flags, ...this.options], {
      env: ENVIRONMENT,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.process = child;
    child.stderr.on("data", (text: Buffer) => (this.log += text.toString()));
    for await (const line of createInterface(child.stdout)) {
      const { url, operator_url: link } = JSON.parse(line) as Record<string, string | undefined>;
      if (!url || !link) throw new Error(line);
      [this.url, this.operatorLink] = [new URL(url).origin, new URL(new URL(link).pathname, url).href];
      return;
    }
    throw new Error("assize serve stopped before it listened.");
  }

  async kill(): Promise<void> {
    const child = this.process;
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  async remove(): Promise<void> {
    await this.kill();
    rmSync(this.folder, { recursive: true });
  }
}
