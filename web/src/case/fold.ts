// What is known of a case after some of its events. Pure, so a live case, a reload and a replay show the same.
import type {
  Absence,
  Answer,
  Argument,
  Ballot,
  CaseEvent,
  Claim,
  ClaimReport,
  Depth,
  Ending,
  EventOf,
  Exhibit,
  Search,
  Task,
  Warning,
} from "../api/types";

/** The most that each depth allows, as in the court's own rules. */
export const LIMITS: Record<Depth, { rounds: number; jurors: number }> = {
  quick: { rounds: 0, jurors: 1 },
  standard: { rounds: 2, jurors: 3 },
  deep: { rounds: 5, jurors: 5 },
};

/** One item of the proceedings. `at` is the place of its event in the stream. */
export type Entry = { at: number } & (
  | EventOf<"admitted" | "advised" | "intervened" | "debate_ended" | "deepened" | "prediction_locked">
  | EventOf<"first_guess_locked">
  | { type: "argued"; argument: Argument; opens: boolean }
  | { type: "nothing_found" }
);

export interface Trial {
  claim: Claim;
  depth: Depth;
  jurors: string[];
  /** What the court is doing. */
  tasks: Task[];
  entries: Entry[];
  searches: Search[];
  exhibits: Exhibit[];
  transcript: Argument[];
  /** Each juror's lean after each argument, by the argument's place in the transcript. */
  leans: Map<string, Map<number, number>>;
  round: number;
  ending?: Ending;
  pause?: EventOf<"paused">;
  /** Whether the time for a prediction is over. */
  locked: boolean;
  voters: string[];
  ballots: Ballot[];
  absences: Absence[];
  report?: ClaimReport;
}

export interface CaseState {
  examined?: EventOf<"examined">;
  opening?: EventOf<"opened">["opening"];
  claims: Claim[];
  question?: string;
  trials: Trial[];
  reports: ClaimReport[];
  answer?: Answer;
  warnings: Warning[];
  error?: EventOf<"failed">["error"];
  closed: boolean;
}

function seated(state: CaseState, claim: Claim, depth: Depth): string[] {
  const jurors = state.opening?.panels[claim.language]?.jurors ?? [];
  return jurors.slice(0, LIMITS[depth].jurors).map((juror) => juror.name);
}

function applyToTrial(state: CaseState, trial: Trial, event: CaseEvent, at: number): void {
  switch (event.type) {
    case "called":
      if (trial.tasks[0]?.task === "examine" && trial.entries.at(-1)?.type !== "admitted") {
        trial.entries.push({ at, type: "nothing_found" });
      }
      trial.tasks = event.tasks;
      for (const task of event.tasks) {
        if (task.task === "argue") trial.round = task.round;
        if (task.task === "vote") trial.voters.push(task.juror);
      }
      return;
    case "searched":
      trial.searches.push(event.search);
      return;
    case "argued": {
      const [argument, before] = [{ ...event.argument }, trial.transcript.at(-1)];
      const opens = before?.round !== argument.round || before.closing !== argument.closing;
      trial.transcript.push(argument);
      trial.entries.push({ at, type: "argued", argument, opens });
      return;
    }
    case "scored": {
      const argument = trial.transcript[event.argument];
      if (argument) argument.rubric = event.rubric;
      return;
    }
    case "leaned":
      trial.leans.set(event.juror, new Map(trial.leans.get(event.juror)).set(event.argument, event.lean));
      return;
    case "paused":
      trial.pause = event;
      return;
    case "ballot":
      trial.ballots.push(event.ballot);
      return;
    case "juror_absent":
      trial.absences.push(event.absence);
      return;
    case "admitted":
      trial.exhibits.push(...event.exhibits);
      break;
    case "first_guess_locked":
    case "intervened":
      trial.pause = undefined;
      break;
    case "prediction_locked":
      trial.pause = undefined;
      trial.locked = true;
      break;
    case "debate_ended":
      trial.ending = event.reason;
      break;
    case "deepened":
      trial.depth = event.depth;
      trial.ending = undefined;
      trial.jurors = seated(state, trial.claim, event.depth);
      break;
    case "advised":
      break;
    default:
      return;
  }
  trial.entries.push({ ...event, at });
}

function apply(state: CaseState, event: CaseEvent, at: number): void {
  const trial = state.trials.at(-1);
  switch (event.type) {
    case "examined":
      state.examined = event;
      state.warnings.push(...event.warnings);
      return;
    case "opened": {
      const { matter } = event.opening.submission;
      state.opening = event.opening;
      if ("claims" in matter) state.claims = matter.claims;
      else state.question = matter.question.text;
      return;
    }
    case "trial_opened": {
      const { claim, depth } = event;
      const lists = { tasks: [], entries: [], searches: [], exhibits: [], transcript: [] };
      const votes = { leans: new Map(), locked: false, voters: [], ballots: [], absences: [] };
      state.trials.push({ claim, depth, jurors: seated(state, claim, depth), round: 0, ...lists, ...votes });
      return;
    }
    case "concluded":
      state.reports.push(event.report);
      if (trial?.claim.id === event.report.id) {
        Object.assign(trial, { report: event.report, tasks: [], pause: undefined, locked: true });
      }
      return;
    case "answered":
      state.answer = event.answer;
      return;
    case "warned":
      state.warnings.push(event.warning);
      return;
    case "failed":
      state.error = event.error;
      if (trial) Object.assign(trial, { tasks: [], pause: undefined });
      return;
    case "closed":
      state.closed = true;
      return;
    default:
      if (trial) applyToTrial(state, trial, event, at);
  }
}

export function fold(events: CaseEvent[]): CaseState {
  const state: CaseState = { claims: [], trials: [], reports: [], warnings: [], closed: false };
  events.forEach((event, at) => apply(state, event, at));
  return state;
}

/** Where a juror stands now, from 0 (false) to 100 (true): the ballot once it is unsealed, else the last lean. */
export function standing(trial: Trial, juror: string): number | undefined {
  const ballot = trial.ballots.find((ballot) => ballot.juror === juror);
  return ballot?.score ?? [...(trial.leans.get(juror)?.values() ?? [])].at(-1);
}
