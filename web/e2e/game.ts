import type { Page } from "@playwright/test";

import type { Words } from "../src/words/catalogue.ts";
import { button, choose } from "./harness.ts";

/** Answers the question that opens a trial, live or recorded. */
export async function guessFirst(
  page: Page,
  { court, game }: Words,
  verdict: "real" | "fake",
): Promise<void> {
  await choose(page, court.call.guesses[verdict]);
  await button(page, game.firstGuess.lock).click();
}
