// A classroom on plain HTTP, under a name that a browser does not trust as it trusts loopback.
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";
import { constants, getPriority, setPriority } from "node:os";

import type { Page } from "@playwright/test";

import { test as base, watch } from "./harness.ts";
import { Server } from "./server.ts";

const HOST = "classroom.test";
export const ORIGIN = `http://${HOST}`;

/** The server, behind a port that stays the same when it starts again on another. */
class Classroom {
  private readonly server = new Server("").stock();
  private readonly relay = createServer((browser) => {
    const server = connect(Number(new URL(this.server.url).port), "127.0.0.1");
    browser.on("error", () => server.destroy()).pipe(server);
    server.on("error", () => browser.destroy()).pipe(browser);
  });

  get teachersLink(): string {
    return new URL(this.server.operatorLink).pathname;
  }

  get port(): number {
    return (this.relay.address() as AddressInfo).port;
  }

  async open(): Promise<void> {
    await this.start();
    await once(this.relay.listen(0, "127.0.0.1"), "listening");
  }

  start(): Promise<void> {
    return this.server.start(["--listen", "127.0.0.1:0", "--classroom", "--public-url", ORIGIN]);
  }

  crash(): Promise<void> {
    return this.server.kill();
  }

  async close(): Promise<void> {
    await this.server.remove();
    this.relay.close();
  }
}

interface Fixtures {
  /** Gives a phone that shares nothing with any other. */
  phone: () => Promise<Page>;
}

export const test = base.extend<Fixtures, { classroom: Classroom }>({
  classroom: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from its pattern
    async ({}, use) => {
      // The browser inherits this. Its 28 phones would otherwise starve the tests beside it that have a deadline to meet.
      setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
      const classroom = new Classroom();
      await classroom.open();
      await use(classroom);
      await classroom.close();
    },
    { scope: "worker" },
  ],
  launchOptions: [
    ({ launchOptions, classroom }, use) => {
      const rules = ["--no-proxy-server", `--host-resolver-rules=MAP ${HOST} 127.0.0.1:${classroom.port}`];
      return use({ ...launchOptions, args: [...(launchOptions.args ?? []), ...rules] });
    },
    { scope: "worker" },
  ],
  baseURL: ORIGIN,
  phone: async ({ browser, offences }, use) => {
    const pages: Page[] = [];
    await use(async () => {
      const small = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
      const page = await (await browser.newContext({ ...small, reducedMotion: "reduce" })).newPage();
      watch(page, offences);
      pages.push(page);
      return page;
    });
    await Promise.all(pages.map((page) => page.context().close()));
  },
});
