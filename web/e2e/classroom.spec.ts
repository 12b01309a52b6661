import { expect, type Page } from "@playwright/test";

import type { Words } from "../src/words/catalogue.ts";
import { ORIGIN, test } from "./classroom.ts";
import { BRIDGE, button, choose, confirm, download, heading, inspect, link } from "./harness.ts";

/** Follows the teacher's link, makes a class, and gives its code. */
async function makeClass(page: Page, { classes }: Words, teachersLink: string): Promise<string> {
  await page.goto(teachersLink);
  await page.getByLabel(classes.className).fill("3B");
  await button(page, classes.make.go).click();
  return page.locator(".class-code").innerText();
}

// These two skip the wait for a still page, which takes frames that 28 browsers on one machine are slow to draw.
async function join(phone: Page, { classes }: Words, code: string, name: string): Promise<void> {
  await phone.goto(`/join/${code}`);
  await phone.getByLabel(classes.join.name).fill(name);
  await phone.keyboard.press("Enter");
}

async function call(phone: Page, verdict: "real" | "fake"): Promise<void> {
  await phone.locator(`.call [data-value=${verdict}] input`).dispatchEvent("click");
  await phone.locator(".call button:enabled").dispatchEvent("click");
}

test("28 pupils play one paced trial over plain HTTP", async ({
  page,
  phone,
  words,
  classroom,
  isMobile,
}) => {
  test.skip(isMobile, "The pupils are on phones already.");
  const { classes } = words;
  const { trial } = classes;
  const code = await makeClass(page, words, classroom.teachersLink);
  await link(page, classes.project).click();
  const phones: Page[] = [];
  for (let at = 1; at <= 28; at++) phones.push(await phone());
  const each = <T>(act: (phone: Page, at: number) => Promise<T>): Promise<T[]> =>
    Promise.all(phones.map(act));
  await each((phone, at) => join(phone, words, code, `Pupil ${at + 1}`));
  await expect(page.getByText(classes.pupilCount(28))).toBeVisible();
  expect(await each((phone) => phone.evaluate(() => [origin, isSecureContext]))).toEqual(
    phones.map(() => [ORIGIN, false]),
  );

  await page.locator(".class-offers button").first().click();
  await each((phone, at) => call(phone, at < 19 ? "real" : "fake"));
  await expect(page.getByText(trial.answered(28, 28))).toBeVisible();
  await button(page, trial.next.guessing).click();
  const counts = (title: string) => page.getByRole("group", { name: title }).locator("strong");
  await expect(counts(trial.firstGuesses)).toHaveText(["9", "19"]);
  await page.keyboard.press("ArrowRight");
  await expect(page.locator(".speech")).toHaveCount(1);

  await classroom.crash();
  await expect(page.getByText(classes.reconnecting)).toBeVisible();
  await classroom.start();
  await page.reload();
  await expect(page.locator(".speech")).toHaveCount(1);
  await button(page, trial.skip).click();
  await each((phone, at) => call(phone, at < 6 ? "real" : "fake"));
  await expect(page.getByText(trial.answered(28, 28))).toBeVisible();
  await expect(counts(trial.predictions)).toHaveCount(0);
  await button(page, trial.next.predicting).click();
  await expect(counts(trial.predictions)).toHaveText(["22", "6"]);
  await expect(page.locator(".stamp, .ballot, .class-answer, [data-stance]")).toHaveCount(0);

  await button(page, trial.next.tallied).click();
  const answer = await page.locator(".class-answer h2").innerText();
  const isReal = answer === trial.answers.real;
  await expect(
    page.getByText(isReal ? trial.score(19, 28, 6, 28) : trial.score(9, 28, 22, 28)),
  ).toBeVisible();
  await each((phone, at) => expect(phone.getByText(at < 6 === isReal ? "+10" : "−5").first()).toBeVisible());
  await each((phone) => phone.close());
  await inspect(page, "class-verdict");
  await button(page, trial.next.revealed).click();
  await link(page, classes.toDesk).click();
  const rows = (await download(page, classes.results.sheets.answers))
    .toString()
    .trim()
    .split("\r\n")
    .slice(1);
  expect([rows.length, rows.filter((row) => row.endsWith(",right")).length]).toEqual([28, isReal ? 6 : 22]);
});

test("a pupil who loses their cookie comes back to the teacher's own claim", async ({
  page,
  phone,
  words,
  classroom,
  isMobile,
}) => {
  test.skip(!isMobile, "The other test has the teacher at a desktop.");
  const { classes, court } = words;
  const { trial } = classes;
  const code = await makeClass(page, words, classroom.teachersLink);
  const ada = await phone();
  await join(ada, words, code, "Ada");
  await button(page, classes.sets.assign).click();
  await ada.locator(".class-list a").click();
  await link(ada, "3B").click();
  await expect(page.getByRole("rowheader", { name: "Ada" })).toBeVisible();
  await expect(page.locator('a[href="/markets"]')).toHaveCount(0);
  await inspect(page, "class-desk");

  await link(page, classes.project).click();
  await choose(page, classes.choose.from.own);
  await page.getByLabel(classes.choose.claim).fill(BRIDGE);
  await button(page, classes.choose.tryIt).click();
  await inspect(page, "class-lobby");
  await button(page, BRIDGE).click();
  await call(ada, "fake");
  await expect(page.getByText(trial.answered(1, 1))).toBeVisible();
  await inspect(page, "class-guessing");
  await button(page, trial.next.guessing).click();
  await button(page, trial.skip).click();
  await expect(heading(page, trial.askPrediction)).toBeVisible();
  await button(page, trial.next.predicting).click();
  await expect(page.getByRole("dialog")).toContainText(trial.fewAnswers);

  await ada.context().clearCookies();
  await expect(heading(ada, classes.outside.title)).toBeVisible();
  await join(ada, words, code, "ada");
  await expect(ada.getByRole("alert")).toHaveText(classes.join.refusals.first.CONFLICT);
  await inspect(ada, "class-join");
  const projector = page.url();
  await page.goto(projector.replace("/projector", ""));
  await button(page, classes.pupils.letBack).click();
  await choose(ada, classes.join.ways.back);
  await ada
    .getByLabel(classes.join.codes.back)
    .fill(await page.getByRole("dialog").locator(".class-code").innerText());
  await button(ada, classes.join.go.back).click();
  await expect(ada.locator("p", { hasText: trial.yourGuess })).toContainText(court.call.guesses.fake);
  await choose(ada, court.call.guesses.real);
  await button(ada, court.call.lock).click();
  await expect(ada.getByText(trial.yourPrediction)).toBeVisible();

  await page.goto(projector);
  await button(page, trial.next.predicting).click();
  await button(page, trial.next.tallied).click();
  await expect(heading(ada, trial.findings.real)).toBeVisible();
  await ada.getByText(trial.readAlong).click();
  await expect(ada.locator(".speech").first()).toBeVisible();
  await expect(ada.getByText("+10").first()).toBeVisible();
  await expect(heading(ada, classes.sets.title)).toBeVisible();
  await inspect(ada, "class-seat");
  await button(page, trial.next.revealed).click();
  await link(page, classes.toDesk).click();
  await confirm(page, classes.pupils.remove);
  await expect(heading(ada, classes.outside.title)).toBeVisible();
});
