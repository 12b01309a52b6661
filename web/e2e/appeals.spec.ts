import { expect } from "@playwright/test";

import { BRIDGE, button, choose, heading, inspect, link, test } from "./harness.ts";
import { signUp } from "./people.ts";
import type { Server } from "./server.ts";

/** Publishes a quick check of a claim, and gives the report's path. */
async function publish({ url }: Server, input: string): Promise<string> {
  const ask = async (path: string, body?: object): Promise<Record<string, string>> => {
    const posted = body && {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    return (await (await fetch(`${url}/api/v1/${path}`, posted)).json()) as Record<string, string>;
  };
  const { id } = await ask("cases", { input, depth: "quick" });
  await expect.poll(async () => (await ask(`cases/${id}`)).status).toBe("finished");
  return String((await ask(`cases/${id}/publication`, {})).path);
}

test("a guest's pasted words are heard on appeal, and leave the verdict standing", async ({
  page,
  server,
  words,
}) => {
  const { appeals, verdict } = words;
  await page.goto(await publish(server, BRIDGE));
  await button(page, appeals.form.open).click();
  await expect(button(page, appeals.form.send)).toBeDisabled();
  await page.getByLabel(appeals.form.text).fill("The Aldermoor bridge <b>only</b> opened in 1951.");
  await inspect(page, "appeal-form");
  await button(page, appeals.form.send).click();

  await expect(page.getByText(appeals.revisions.number(2))).toBeVisible();
  await expect(page.locator(".stamp")).toHaveText(verdict.outcomes.true);
  await page.getByText(appeals.retrial.read).click();
  await expect(page.getByText("<b>only</b> opened in 1951").first()).toBeVisible();
  await inspect(page, "appeal-heard");
});

test("a reviewer's correction shows on the report, in the record and in the log", async ({
  page,
  stranger,
  server,
  words,
}, { project }) => {
  const { appeals, game, verdict } = words;
  const claim = `The drug Velmora cures diabetes in ${project.name.length} days.`;
  const reasons = "The maker's own trial found no effect.";
  const path = await publish(server, claim);
  const { name } = await signUp(page, server, `Ada ${project.name}`, ["admin", "reviewer"]);
  await page.goto("/reviews");
  const own = page.getByRole("listitem").filter({ hasText: name });
  await own.getByLabel(game.topics.health).check();
  await button(own, appeals.reviewers.save).click();
  await expect(button(own, appeals.reviewers.saved)).toBeVisible();
  const matter = page.getByRole("listitem").filter({ hasText: claim });
  await choose(matter, appeals.decision.ofVerdict.correct);
  await choose(matter, verdict.outcomes.false);
  await matter.getByLabel(appeals.decision.reasons).fill(reasons);
  await inspect(page, "review-queue");
  await button(matter, appeals.decision.sign).click();
  await expect(matter).toHaveCount(0);

  await page.goto("/reviews/log");
  await expect(page.getByRole("listitem").filter({ hasText: claim })).toContainText(reasons);
  await inspect(page, "review-log");
  await page.goto("/record");
  await expect(link(page, claim)).toHaveAttribute("href", path);
  await inspect(page, "record");
  await link(page, claim).click();
  await expect(page.locator(".stamp")).toHaveText(verdict.outcomes.false);
  await expect(heading(page, appeals.title)).toBeVisible();
  await inspect(page, "corrected");

  await stranger.goto(`${server.url}${path}?revision=1`);
  await expect(stranger.getByText("This verdict no longer stands")).toBeVisible();
  await expect(stranger.locator(".stamp")).toHaveAttribute("data-outcome", "unverifiable");
  await inspect(stranger, "earlier-revision");
});
