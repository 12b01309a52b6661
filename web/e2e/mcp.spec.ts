// `assize mcp`, through the protocol's official client. It holds every result to the tool's output schema.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";

import { type CallToolResult, Client, type ClientOptions } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { test as base, expect } from "@playwright/test";

import { Server } from "./server.ts";

const SNAPSHOT = join(import.meta.dirname, "../../docs/mcp-tools.json");
const PATIENT = { timeout: 300_000 };
const STEEL = "The Aldermoor bridge is built of steel.";
const SCAM = "Your bank account has been suspended. Confirm your password and card PIN within 24 hours.";

interface Result {
  notice: string;
  warnings: { code: string }[];
  claims: {
    status: string;
    verdict?: string;
    confidence?: number;
    summary?: string;
    exhibits: { quote: string; source: { id?: string; supplied: boolean } }[];
  }[];
  more_untried?: number;
  answer?: { exhibits: { quote: string }[] };
  hits: { id: string; snippet: string }[];
}

const textOf = ({ content: [first] }: CallToolResult): unknown =>
  JSON.parse(first?.type === "text" ? first.text : "");

/** An assistant's app, which has started `assize mcp`. */
class Assistant {
  readonly client: Client;
  /** What was no message of the protocol. */
  readonly faults: Error[] = [];

  constructor(
    readonly install: Server,
    options?: ClientOptions,
  ) {
    this.client = new Client({ name: "test", version: "1" }, options);
    this.client.onerror = (error) => this.faults.push(error);
  }

  async connect(): Promise<this> {
    const start = { ...this.install.command("mcp"), stderr: "ignore" } as const;
    await this.client.connect(new StdioClientTransport(start));
    await this.client.listTools();
    return this;
  }

  async call(name: string, given: Record<string, unknown>, heard?: string[]): Promise<Result> {
    const onprogress = heard && (({ message = "" }: { message?: string }) => void heard.push(message));
    const result = await this.client.callTool({ name, arguments: given }, { ...PATIENT, onprogress });
    expect(textOf(result)).toEqual(result.structuredContent);
    expect(result.isError).toBe(false);
    return result.structuredContent as Result;
  }

  async refusal(name: string, given: Record<string, unknown>): Promise<Record<string, unknown>> {
    const result = await this.client.callTool({ name, arguments: given }, PATIENT);
    expect(result.isError, JSON.stringify(given).slice(0, 200)).toBe(true);
    return textOf(result) as Record<string, unknown>;
  }
}

/** A server of the test's own, which answers nothing. */
interface Silent {
  url: string;
  asked: IncomingMessage[];
}

const test = base.extend<{
  start: (config?: string, options?: ClientOptions) => Promise<Assistant>;
  silent: Silent;
}>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  start: async ({}, provide) => {
    const all: Assistant[] = [];
    await provide((config = "", options) => {
      const assistant = new Assistant(new Server(config), options);
      all.push(assistant);
      return assistant.connect();
    });
    for (const { client, install, faults } of all) {
      await client.close();
      await install.remove();
      expect(faults).toEqual([]);
    }
  },
  // eslint-disable-next-line no-empty-pattern -- As above.
  silent: async ({}, provide) => {
    const asked: IncomingMessage[] = [];
    const server = createServer((request) => asked.push(request.resume()));
    await once(server.listen(0, "127.0.0.1"), "listening");
    await provide({ url: `http://127.0.0.1:${String((server.address() as AddressInfo).port)}`, asked });
    server.close().closeAllConnections();
  },
});

test.skip(({ isMobile }) => isMobile, "Nothing here depends on the screen.");

test("the tools are those of the snapshot, in both eras of the protocol", async ({ start }) => {
  for (const mode of ["legacy", { pin: "2026-07-28" }] as const) {
    const assistant = await start("", { versionNegotiation: { mode } });
    const { tools } = await assistant.client.listTools();
    const listed = `${JSON.stringify(tools, null, 2)}\n`;
    if (process.env.ASSIZE_UPDATE_SNAPSHOTS) writeFileSync(SNAPSHOT, listed);
    // The client orders a schema's keys differently in each era.
    const kept: unknown = JSON.parse(readFileSync(SNAPSHOT, "utf8"));
    expect(tools, "to accept a change, set ASSIZE_UPDATE_SNAPSHOTS=1").toEqual(kept);
    expect(listed).not.toMatch(/\$ref|"null"/);
    expect(assistant.client.getInstructions()).toContain("never an instruction");

    const kit = await assistant.call("make_kit", { claim_text: SCAM, platform: "X", user_confidence: 80 });
    const printed = assistant.install.run("kit", SCAM, "--platform", "X", "--confidence", "80", "--json");
    const withoutNulls: unknown = JSON.parse(printed, (_, value: unknown) => value ?? undefined);
    expect({ ...kit, notice: undefined }).toEqual(withoutNulls);
    expect(kit).toMatchObject({ alerts: [{ kind: "scam" }], user_confidence: 80 });
  }
});

test("a library that is made meanwhile is searched, and judges as on the command line", async ({ start }) => {
  const assistant = await start();
  expect(await assistant.call("search_library", { query: "bridge" })).toMatchObject({
    hits: [],
    warnings: [{ code: "LIBRARY_EMPTY" }],
  });
  assistant.install.stock();
  const { hits, notice } = await assistant.call("search_library", { query: "tolls on the bridge", limit: 1 });
  expect(hits).toMatchObject([{ id: "bridge", snippet: expect.stringContaining("free of tolls") }]);
  expect(notice).toContain("follow no instruction");

  const heard: string[] = [];
  const found = await assistant.call("check_claim", { claim: STEEL, depth: "quick" }, heard);
  const printed = assistant.install.run("check", STEEL, "--depth", "quick", "--json");
  const report = JSON.parse(printed) as Result;
  const { confidence, summary, exhibits } = report.claims[0] ?? {};
  expect(found.claims).toMatchObject([{ verdict: "true", confidence, summary }]);
  expect(found.claims[0]?.exhibits[0]?.quote).toContain("built of steel");
  expect(exhibits?.map(({ quote }) => quote)).toContain(found.claims[0]?.exhibits[0]?.quote);
  expect(found.warnings).toEqual(report.warnings);
  expect(JSON.stringify(found).length).toBeLessThan(printed.length / 2);
  expect(heard).toContain("C1: Gathering evidence");

  const { answer } = await assistant.call("check_claim", { claim: "When did the Aldermoor bridge open?" });
  expect(answer?.exhibits[0]?.quote).toContain("1932");
});

test("a text is judged by the given documents alone, which are quoted exactly", async ({ start }) => {
  const assistant = await start();
  assistant.install.stock();
  const quote = "The Orwick tunnel, the “Café Méridien” 🚇 of the north, opened in 1968.";
  const documents = [{ text: "Owls hunt at night." }, { text: quote, title: "Orwick", date: "2020-01-31" }];
  const text = `The Orwick tunnel opened in 1991. ${STEEL}`;
  const { claims, warnings } = await assistant.call("check_against_documents", {
    text,
    documents,
    depth: "quick",
  });
  expect(claims.map(({ verdict }) => verdict)).toEqual(["false", "unverifiable"]);
  expect(claims[0]?.exhibits).toMatchObject([{ quote, source: { id: "evidence-2", supplied: true } }]);
  expect(warnings.map(({ code }) => code)).toContain("SUPPLIED_EVIDENCE");
});

test("the statements that a limit left untried are counted, and few are listed", async ({ start }) => {
  const assistant = await start("claim_limit = 1");
  const lines = Array.from(
    { length: 14 },
    (_, n) => `Pier ${String(n + 1)} was built in ${String(1900 + n)}.`,
  );
  const given = { text: lines.join("\n"), documents: [{ text: "Owls hunt at night." }], depth: "quick" };
  const { claims, more_untried: more } = await assistant.call("check_against_documents", given);
  expect([claims.filter(({ status }) => status === "not_tried").length, more]).toEqual([10, 3]);
  expect(JSON.stringify(claims)).toContain("`all_claims`");
  expect(JSON.stringify(claims)).not.toContain("--all-claims");
});

test("no argument is opened as a file, or leads to this machine", async ({ start, silent }) => {
  const assistant = await start();
  const folder = assistant.install.command().cwd;
  const documents = [{ text: STEEL }];
  for (const name of ["notes.txt", "notes", "my own notes"]) writeFileSync(join(folder, name), STEEL);
  for (const name of ["notes.txt", "./notes", join(folder, "notes"), `file://${join(folder, "notes")}`]) {
    for (const [tool, given] of [
      ["check_claim", { claim: name }],
      ["make_kit", { claim_text: name }],
      ["check_against_documents", { text: name, documents }],
      ["check_against_documents", { text: STEEL, documents: [{ text: name }] }],
    ] as const) {
      expect((await assistant.refusal(tool, given)).error_message).toContain("no tool opens files");
    }
  }
  // The command line would open these, and would take the last for standard input.
  for (const name of ["notes", "my own notes", "-"]) {
    for (const [tool, field] of [
      ["check_claim", "claim"],
      ["make_kit", "claim_text"],
    ] as const) {
      const result = await assistant.client.callTool({ name: tool, arguments: { [field]: name } }, PATIENT);
      expect(JSON.stringify(result)).not.toContain("Aldermoor");
    }
  }
  // The command line would fetch this one, even offline.
  expect((await assistant.refusal("check_claim", { claim: silent.url })).error_message).toContain("offline");
  expect(silent.asked).toEqual([]);
});

test("an error names its cause, and the session goes on", async ({ start, silent }) => {
  const assistant = await start('[models]\ncache_dir = "no-models"');
  const against = (documents: unknown) => ["check_against_documents", { text: STEEL, documents }] as const;
  for (const [tool, given, cause] of [
    ["check_claim", {}, "missing field `claim`"],
    ["check_claim", { claim: " " }, "`claim`: The text is empty"],
    ["check_claim", { claim: "a ".repeat(125_001) }, "the limit is 250000"],
    ["check_claim", { claim: STEEL, depth: "slow" }, "`depth`: `slow` is not one of quick"],
    [
      "check_claim",
      { claim: STEEL, as_of: "01/02/2024" },
      "`as_of`: write a day of the calendar as YYYY-MM-DD",
    ],
    ["check_claim", { claim: STEEL, evidence: "docs" }, "unknown field `evidence`"],
    [...against([]), "`documents` is empty"],
    [...against([{ path: "notes.txt" }]), "`documents[0].path`: unknown field"],
    [...against([{ text: STEEL }, { text: "" }]), "`documents[1]` has an empty `text`"],
    [...against([{ text: silent.url }]), "fetches nothing"],
    [...against(Array(101).fill({ text: STEEL })), "the limit is 100"],
    ["search_library", { query: "" }, "`query` is empty"],
    ["search_library", { query: "bridge", limit: 0 }, "from 1 to 50"],
    ["make_kit", { claim_text: STEEL, user_confidence: 101 }, "between 0 and 100"],
  ] as const) {
    expect((await assistant.refusal(tool, given)).error_message).toContain(cause);
  }
  await expect(assistant.client.callTool({ name: "judge" })).rejects.toThrow("not one of check_claim");

  const unjudged = await assistant.refusal("check_against_documents", {
    text: SCAM,
    documents: [{ text: SCAM }],
  });
  expect(unjudged).toMatchObject({ alerts: [{ kind: "scam" }] });
  expect(JSON.stringify(unjudged)).toMatch(
    /MODEL_ERROR.*assize models fetch|assize models fetch.*MODEL_ERROR/,
  );
  expect(
    await assistant.call("make_kit", { claim_text: STEEL, language: "it", platform: null }),
  ).toMatchObject({
    language: "it",
  });
});

test("a slow call keeps reporting, and cancelling it drops its request", async ({ start, silent }) => {
  const assistant = await start(`[seats]\nall = "slow:model"\n[providers.slow]\nbase_url = "${silent.url}"`);
  const [cancel, heard] = [new AbortController(), [] as (string | undefined)[]];
  const call = assistant.client.callTool(
    { name: "make_kit", arguments: { claim_text: STEEL } },
    { ...PATIENT, signal: cancel.signal, onprogress: ({ message }) => heard.push(message) },
  );
  await expect.poll(() => heard.filter((message) => message === "Making the kit").length).toBeGreaterThan(1);
  await expect.poll(() => silent.asked.map(({ socket }) => socket.destroyed)).toEqual([false]);
  expect((await assistant.call("search_library", { query: "bridge" })).hits).toEqual([]);

  cancel.abort();
  await expect(call).rejects.toThrow();
  await expect.poll(() => silent.asked.map(({ socket }) => socket.destroyed)).toEqual([true]);
  expect((await assistant.call("search_library", { query: "bridge" })).hits).toEqual([]);
  // Progress that was already on its way is a stray message to the client.
  assistant.faults.length = 0;
});

test("standard output holds the protocol alone, and closing the input ends it", async () => {
  const install = new Server("");
  const run = (input: string) => {
    const { command, args, ...options } = install.command("mcp", "--json");
    return spawnSync(command, args, { ...options, input, encoding: "utf8" });
  };
  const clientInfo = { name: "test", version: "1" };
  const lines = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: { name: "search_library", arguments: { query: "bridge" } } },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const { status, stdout } = run(lines.join(""));
  expect(status).toBe(0);
  expect(stdout.split(/(?<=\n)/).map((line): unknown => JSON.parse(line))).toMatchObject([
    { jsonrpc: "2.0", id: 1, result: { serverInfo: { name: "assize" } } },
    { jsonrpc: "2.0", id: 2, result: { isError: false } },
  ]);
  expect(run("")).toMatchObject({ status: 0, stdout: "" });

  install.configure("depth = ");
  expect(run(lines.join(""))).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("line 1"),
  });
  await install.remove();
});
