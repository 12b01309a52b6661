import { expect, test } from "vitest";

import type { CaseEvent } from "../api/types";
import { reach } from "../court/pacing";
import { fold, standing } from "./fold";

const claims = ["C1", "C2"].map((id) => ({ id, language: "en" }));
const jurors = ["Ada", "Bea", "Cy", "Dot"].map((name) => ({ name }));
const argued = (side: string, round: number) => ({
  type: "argued",
  argument: { side, round, closing: false },
});

const EVENTS = [
  { type: "accepted" },
  { type: "opened", opening: { submission: { matter: { claims } }, panels: { en: { jurors } } } },
  { type: "trial_opened", claim: claims[0], depth: "standard" },
  argued("prosecution", 1),
  argued("defence", 1),
  { type: "scored", argument: 0, rubric: { total: 71 } },
  { type: "leaned", juror: "Ada", argument: 0, lean: 20 },
  { type: "leaned", juror: "Ada", argument: 1, lean: 35 },
  { type: "paused", awaiting: "intervention", round: 1 },
  { type: "intervened", intervention: { kind: "pass" } },
  { type: "from_a_later_version" },
  argued("prosecution", 2),
  { type: "debate_ended", reason: "concession" },
  { type: "paused", awaiting: "prediction" },
  { type: "prediction_locked", prediction: null },
  { type: "ballot", ballot: { juror: "Ada", score: 9 } },
  { type: "concluded", report: { id: "C1", verdict: "false" } },
  { type: "trial_opened", claim: claims[1], depth: "quick" },
  { type: "paused", awaiting: "prediction" },
  { type: "failed", error: { error_code: "INTERRUPTED" } },
  { type: "closed" },
] as unknown as CaseEvent[];

/** The first trial, just before the first event of a type. */
function before(type: string) {
  const end = EVENTS.findIndex((event) => event.type === type);
  return fold(EVENTS.slice(0, end)).trials[0]!;
}

test("marks reach their argument, and never an earlier telling of it", () => {
  expect(before("leaned").transcript.map(({ rubric }) => rubric?.total)).toEqual([71, undefined]);
  expect(before("scored").transcript[0]?.rubric).toBeUndefined();
});

test("a juror stands at the last lean until the ballot is unsealed", () => {
  expect(["leaned", "ballot", "concluded"].map((type) => standing(before(type), "Ada"))).toEqual([
    undefined,
    35,
    9,
  ]);
});

test("the first speech of a round opens it", () => {
  const speeches = before("concluded").entries.filter((entry) => entry.type === "argued");
  expect(speeches.map(({ opens }) => opens)).toEqual([true, false, true]);
});

test("a pause lasts until it is answered", () => {
  const moments = ["intervened", "debate_ended", "prediction_locked", "ballot"].map(before);
  expect(moments.map(({ pause }) => pause?.awaiting)).toEqual([
    "intervention",
    undefined,
    "prediction",
    undefined,
  ]);
  expect(moments.map(({ locked }) => locked)).toEqual([false, false, false, true]);
});

test("a failure ends the pause, gives no verdict, and keeps those already given", () => {
  const { trials, reports, error } = fold(EVENTS);
  expect(trials.map(({ jurors }) => jurors.length)).toEqual([3, 1]);
  expect([trials[1]?.pause, trials[1]?.report]).toEqual([undefined, undefined]);
  expect(reports.map(({ id }) => id)).toEqual(["C1"]);
  expect(error?.error_code).toBe("INTERRUPTED");
});

test("the telling stops at a verdict until the reader calls the next claim", () => {
  const second = EVENTS.findLastIndex(({ type }) => type === "trial_opened");
  expect([0, second, second + 1].map((shown) => reach(EVENTS, shown))).toEqual([
    second,
    second,
    EVENTS.length,
  ]);
});
