import { expect, type Page } from "@playwright/test";

import { button, choose, confirm, download, link, submit, test } from "./harness.ts";

const CLAIM = "The Brindle ferry </script><img src=x onerror=alert(5)> runs every day of the year.";
const NOTE = '</script><b>Note</b> <a href="javascript:alert(6)">here</a>';

async function expectNoMarkup(page: Page): Promise<void> {
  await expect(
    page.locator("body").locator("b, script, img[src=x], [onerror], [href*='javascript:' i]"),
  ).toHaveCount(0);
}

test("markup in a claim, a title, a quotation and a note stays text", async ({
  page,
  stranger,
  words,
  isMobile,
}) => {
  test.skip(isMobile, "the width has no bearing on it");
  const { share, court } = words;
  await submit(page, words, CLAIM);
  await page.getByText(share.note.add).click();
  await page.getByLabel(share.note.hint).fill(NOTE);
  await button(page, share.note.save).click();
  await expect(page.locator(".editor-note")).toContainText(NOTE);
  await expect(page.locator(".verdict-claim")).toContainText("</script><img src=x onerror=alert(5)>");
  await page.getByText(words.verdict.grounds).click();
  await page.locator(".exhibits .exhibit-id").first().click();
  await expect(page.getByRole("dialog")).toContainText("<img src=x onerror=alert(1)></script><b>Ferry</b>");
  await expect(page.getByRole("dialog").locator("mark")).toContainText("<script>alert(2)</script>");
  await expectNoMarkup(page);
  await page.keyboard.press("Escape");

  await confirm(page, share.publish);
  await stranger.goto((await link(page, share.openPublished).getAttribute("href")) ?? "");
  await expect(stranger.locator(".editor-note")).toContainText(NOTE);
  await expectNoMarkup(stranger);
  expect(
    JSON.stringify(JSON.parse(await stranger.locator("script[type='application/ld+json']").innerText())),
  ).toContain("</script>");
  await link(stranger, share.replay).click();
  await choose(stranger, court.paces.skip);
  await expect(link(stranger, court.toReport)).toBeVisible();
  await expectNoMarkup(stranger);

  const html = await download(page, share.formats.html);
  await stranger.goto("about:blank");
  await stranger.setContent(html.toString());
  await expect(stranger.locator("body")).toContainText(NOTE);
  await expect(
    stranger.locator("script:not([type='application/ld+json']), img[src=x], [href*='javascript:' i]"),
  ).toHaveCount(0);
});

test("a source's javascript: address is shown and is no link", async ({ page, request, words, isMobile }) => {
  test.skip(isMobile, "the width has no bearing on it");
  const text = "The Aldermoor bridge is built of steel.";
  const started = await request.post("/api/v1/cases", {
    data: { input: text, depth: "quick", evidence: [{ text, url: "https://example.org/swap" }] },
  });
  const { id } = (await started.json()) as { id: string };
  // The server admits no such address, so one is put into its stream here.
  await page.route("**/events?*", async (route) => {
    const response = await route.fetch({ timeout: 0 });
    await route.fulfill({
      response,
      body: (await response.text()).replaceAll("https://example.org/swap", "javascript:alert(7)"),
    });
  });
  await page.goto(`/case/${id}`);
  await button(page, words.evidence.open("E1")).first().click();
  await page.getByRole("dialog").getByText("javascript:alert(7)").last().click();
  await expectNoMarkup(page);
});
