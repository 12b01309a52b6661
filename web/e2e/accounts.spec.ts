import type { Page } from "@playwright/test";
import { expect } from "@playwright/test";

import type { Words } from "../src/words/catalogue.ts";
import { BRIDGE, button, choose, confirm, download, heading, inspect, link, test } from "./harness.ts";
import { PASSWORD, signUp } from "./people.ts";

async function enter(page: Page, { account }: Words, name: string, password: string, go: string) {
  await page.getByLabel(account.entry.name, { exact: true }).fill(name);
  await page.getByLabel(account.entry.password, { exact: true }).fill(password);
  await button(page, go).click();
}

/** Publishes a case that needs no model, and gives the ids of the case and of its report. */
async function publish({ request }: Page, url: string): Promise<[string, string]> {
  const data = { input: BRIDGE, evidence: [], depth: "quick" };
  const { id } = (await (await request.post(`${url}/api/v1/cases`, { data })).json()) as { id: string };
  await request.get(`${url}/api/v1/cases/${id}/events`);
  const published = await request.post(`${url}/api/v1/cases/${id}/publication`);
  return [id, ((await published.json()) as { id: string }).id];
}

/** Notes a case as the app does when it starts one. */
function noteStarted(page: Page, id: string): Promise<void> {
  return page.evaluate((id) => {
    for (const key of ["cases", "started"]) localStorage.setItem(`assize.${key}`, JSON.stringify([id]));
  }, id);
}

test("a guest who deletes their data takes their cases and reports along", async ({
  page,
  server,
  words,
}) => {
  const { data, entry } = words.account;
  await page.request.post("/api/v1/guests");
  const [started, report] = await publish(page, server.url);
  await page.goto("/account");
  await noteStarted(page, started);
  await expect(page.getByText(data.ledeOfGuest)).toBeVisible();
  await inspect(page, "guest");
  await button(page, data.erase).click();
  await button(page, data.eraseNow).click();
  await expect(link(page.getByRole("banner"), entry.signIn)).toBeVisible();
  for (const path of [`cases/${started}`, `reports/${report}`])
    expect((await page.request.get(`/api/v1/${path}`)).status()).toBe(404);
});

test("a guest signs up, finds their cases on another device, and deletes everything", async ({
  page,
  stranger: phone,
  server,
  words,
}, { project }) => {
  const { account, cases, shell } = words;
  const name = `Ada <b>${project.name}</b>`;
  await page.request.post("/api/v1/guests");
  const [started] = await publish(page, server.url);
  await page.goto("/account");
  await noteStarted(page, started);
  await link(page, account.entry.signUp).click();
  await expect(page.getByText(account.entry.guestKeeps)).toBeVisible();
  await inspect(page, "sign-up");
  await enter(page, words, name, PASSWORD, account.entry.signUp);
  await expect(heading(page, name)).toBeVisible();

  await phone.goto(`${server.url}/cases`);
  await link(phone, account.entry.signIn).click();
  await enter(phone, words, name, "not the password", account.entry.signIn);
  await expect(phone.getByRole("alert")).toHaveText(account.entry.wrong);
  await enter(phone, words, name, PASSWORD, account.entry.signIn);
  await expect(phone.getByText(cases.ledeOfMember)).toBeVisible();
  await expect(link(phone, BRIDGE)).toHaveCount(2);

  await page.reload();
  await page.getByLabel(account.tokens.name).fill("Newsroom script");
  await button(page, account.tokens.add).click();
  await expect(page.locator("code")).toHaveText(/^assize_/);
  await page.getByText(account.password.change).click();
  await inspect(page, "account");
  await confirm(page, account.tokens.revoke);
  await expect(page.locator("code")).toHaveCount(0);
  await button(page, account.sessions.endOthers).click();
  await expect(button(page, account.sessions.endOthers)).toHaveCount(0);
  await phone.reload();
  await expect(heading(phone, cases.empty.title)).toBeVisible();

  expect((await download(page, account.data.download)).toString()).toContain(BRIDGE);
  await button(page, account.data.erase).click();
  await page.getByRole("dialog").getByLabel(account.password.current).fill(PASSWORD);
  await button(page, account.data.eraseNow).click();
  await page.waitForURL("/");
  await expect(link(page, account.entry.signIn)).toBeVisible();
  await button(page, shell.nav.more).click();
  await expect(link(page, shell.nav.leaderboard)).toBeVisible();
  await expect(link(page, shell.nav.admin)).toHaveCount(0);
});

test("the first admin hides a page that a visitor reported, and bans its publisher", async ({
  page,
  stranger,
  server,
  words,
}, { project }) => {
  const { account, share, shell } = words;
  const { name } = await signUp(stranger, server, `Bruno ${project.name}`);
  const [, report] = await publish(stranger, server.url);
  await page.goto(`/r/${report}`);
  await button(page, account.complaint.open.report).click();
  await choose(page, account.complaint.reasons.privacy);
  await page.getByLabel(account.complaint.note).fill("It names <i>my neighbour</i>.");
  await inspect(page, "complaint");
  await button(page, account.complaint.send).click();
  await expect(page.getByText(account.complaint.thanks)).toBeVisible();
  await page.goto("/admin");
  await expect(heading(page, account.needs.account.title)).toBeVisible();

  const admin = `Maria Cristina della Rovere ${project.name}`;
  const { url } = JSON.parse(server.run("admin", "add", admin, "--json")) as { url: string };
  await page.goto(`/reset${new URL(url).hash}`);
  await page.getByLabel(account.password.next).fill(PASSWORD);
  await button(page, account.reset.set).click();
  await expect(heading(page, admin)).toBeVisible();
  await button(page, shell.nav.more).click();
  await inspect(page, "menu");
  await link(page, shell.nav.admin).click();
  await expect(page.getByText("It names <i>my neighbour</i>.")).toBeVisible();
  await inspect(page, "admin");
  await button(page, account.admin.hide).click();
  await expect(page.getByText(account.admin.quiet)).toBeVisible();
  await stranger.goto(`${server.url}/r/${report}`);
  await expect(heading(stranger, share.gone.title)).toBeVisible();

  const roles = page.getByRole("group", { name: account.admin.rolesOf(name) });
  await roles.getByLabel(account.roles.teacher).click();
  await expect(roles.getByLabel(account.roles.teacher)).toBeChecked();
  await button(page.getByRole("listitem").filter({ has: roles }), account.admin.ban).click();
  await page.getByLabel(account.admin.banReason).fill("Private details");
  await button(page.getByRole("dialog"), account.admin.ban).click();
  await expect(page.getByText(account.admin.banned, { exact: true }).first()).toBeVisible();
  await stranger.goto(`${server.url}/account`);
  await expect(stranger.getByText(account.needs.banned.text)).toContainText("Private details");
  await stranger.goto(`${server.url}/dashboard`);
  await expect(heading(stranger, account.needs.banned.title)).toBeVisible();

  const row = page.getByRole("listitem").filter({ has: roles });
  await button(row, account.admin.unban).click();
  await expect(button(row, account.admin.ban)).toBeVisible();
  await button(row, account.admin.reset).click();
  await button(page.getByRole("dialog"), account.admin.reset).click();
  const handed = new URL(await page.getByRole("dialog").locator("code").innerText());
  await inspect(page, "handover");
  await stranger.goto(`${server.url}/reset${handed.hash}`);
  await stranger.getByLabel(account.password.next).fill(PASSWORD);
  await inspect(stranger, "reset");
  await button(stranger, account.reset.set).click();
  await stranger.getByText(account.name.change).click();
  await stranger.getByLabel(account.entry.name, { exact: true }).fill(`${name} II`);
  await button(stranger, account.name.save).click();
  await expect(heading(stranger, `${name} II`)).toBeVisible();
});
