"""Scores the examiner on public samples.

    cargo build -p assize-literacy --example examine
    python scripts/score_examiner.py SAMPLES ABSTRACTS.jsonl [--study]

SAMPLES holds `clickbait`, `propaganda-ptc`, `logic-fallacy` and `satire-headlines`. The figures are for the parts that
nothing was fitted on and nobody read. With `--study` they are for the other parts, and `--show` prints mistakes there.
"""

import csv
import json
import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from examiner_data import (
    Row,
    arguments,
    clickbait,
    everyday,
    examples,
    is_held_out,
    run,
)

PROPAGANDA = {
    "Loaded_Language": "emotional_language",
    "Appeal_to_fear-prejudice": "fear_appeal",
}
FALLACIES = {
    "ad hominem": {"personal_attack"},
    "ad populum": {"bandwagon"},
    "false causality": {"false_cause"},
    "false dilemma": {"false_choice"},
    "fallacy of extension": {"straw_man"},
    "faulty generalization": {"hasty_generalisation", "slippery_slope"},
    "fallacy of credibility": {"borrowed_authority", "unnamed_authority"},
    "appeal to emotion": {"emotional_language", "fear_appeal"},
}
ALARMS = {
    *("emotional_language", "fear_appeal", "conspiracy", "too_good_to_be_true"),
    *("money_request", "credential_request", "impersonation", "look_alike_link"),
}
CALM_TEXTS = 500
# The studied parts are cut to this many texts, to be quick.
STUDIED = 3000


def flags(row: Row, techniques: set[str], hints: bool = True) -> list[Row]:
    return [
        f
        for f in row["flags"]
        if f["technique"] in techniques and (hints or not f["weak"])
    ]


def share(part: int, whole: int) -> str:
    return f"{part / whole:.3f}" if whole else "-"


@dataclass
class Scorer:
    samples: Path
    program: str
    study: bool
    show: str | None

    def examine(self, texts: Sequence[str]) -> list[Row]:
        return run(self.program, texts, "en")

    def part(self, rows: list[Any]) -> list[Any]:
        return (
            random.Random(0).sample(rows, min(STUDIED, len(rows)))
            if self.study
            else rows
        )

    def report(
        self,
        name: str,
        texts: Sequence[str],
        truth: Sequence[bool],
        found: list[Row],
        techniques: set[str],
    ) -> None:
        for hints in (True, False):
            said = [bool(flags(row, techniques, hints)) for row in found]
            right = sum(a and b for a, b in zip(truth, said, strict=True))
            scores = (
                share(right, sum(said)),
                share(right, sum(truth)),
                share(2 * right, sum(said) + sum(truth)),
            )
            counts = f"{sum(truth)} of {len(truth)} | {sum(said)}"
            print(
                f"| {name} | {'all' if hints else 'firm'} | {counts} | {' | '.join(scores)} |"
            )
        if self.study and self.show and re.search(self.show, name):
            for text, true, row in zip(texts, truth, found, strict=True):
                if true != bool(marked := [f["text"] for f in flags(row, techniques)]):
                    print("  ", name, marked or "missed", repr(text))

    def headlines(self) -> None:
        texts, truth = zip(
            *self.part(clickbait(self.samples, not self.study)), strict=True
        )
        self.report("clickbait", texts, truth, self.examine(texts), {"clickbait"})
        lowered = self.examine([text.lower() for text in texts])
        self.report("clickbait, in lower case", texts, truth, lowered, {"clickbait"})
        self.calm(
            "plain headlines",
            [text for text, bait in zip(texts, truth, strict=True) if not bait],
        )

    def propaganda(self) -> None:
        """A line of an article, which is a sentence, counts as labelled if a labelled span touches it."""
        folder = self.samples / "propaganda-ptc"
        labels = [
            line.split("\t")
            for line in (folder / "train-task2-TC.labels")
            .read_text("utf-8")
            .splitlines()
        ]
        rows = []
        for path in sorted((folder / "train-articles").glob("*.txt")):
            article = path.stem.removeprefix("article")
            if is_held_out(article) == self.study:
                continue
            spans = [
                (kind, int(start), int(end))
                for of, kind, start, end in labels
                if of == article
            ]
            for line in re.finditer(r".*\S", path.read_bytes().decode()):
                rows.append(
                    (
                        line[0],
                        {
                            kind
                            for kind, start, end in spans
                            if start < line.end() and line.start() < end
                        },
                    )
                )
        texts, kinds = zip(*self.part(rows), strict=True)
        found = self.examine(texts)
        for kind, technique in PROPAGANDA.items():
            self.report(
                technique, texts, [kind in some for some in kinds], found, {technique}
            )

    def fallacies(self) -> None:
        """Test rows that are in the training file too are left out."""

        def read(name: str) -> dict[str, tuple[str, str]]:
            with (self.samples / "logic-fallacy" / name).open(
                encoding="utf-8", newline=""
            ) as file:
                rows = [
                    (row["source_article"], row["updated_label"])
                    for row in csv.DictReader(file)
                ]
            return {
                re.sub(r"\W", "", text.lower()): (text, label) for text, label in rows
            }

        studied = read("edu_train.csv")
        unseen = {
            key: row for key, row in read("edu_test.csv").items() if key not in studied
        }
        texts, labels = zip(*(studied if self.study else unseen).values(), strict=True)
        found = self.examine(texts)
        for label, techniques in FALLACIES.items():
            self.report(
                label, texts, [one == label for one in labels], found, techniques
            )

    def satire(self) -> None:
        """Only the headline is read: its link would give the label away."""
        lines = (
            (self.samples / "satire-headlines/headlines.jsonl")
            .read_bytes()
            .splitlines()
        )
        rows = self.part(
            [
                row
                for row in map(json.loads, lines)
                if is_held_out(row["headline"]) != self.study
            ]
        )
        texts, truth = (
            [row["headline"] for row in rows],
            [bool(row["is_sarcastic"]) for row in rows],
        )
        self.report("satire", texts, truth, self.examine(texts), {"satire"})

    def science(self, abstracts: Path) -> None:
        rows = map(json.loads, abstracts.read_bytes().splitlines())
        texts = (row["text"] for row in rows if is_held_out(row["id"]) != self.study)
        sentences = [
            one for text in texts for one in re.split(r"(?<=[.?!])\s+(?=[A-Z])", text)
        ]
        self.calm("science sentences", sentences)

    def alerts(self) -> None:
        """On our own texts, which nothing was fitted on or tuned to, and on everyday ones."""
        for heading, texts in examples("unseen").items():
            language, _ = heading.split()
            found = run(self.program, texts, language)
            kinds = Counter(a["kind"] for row in found for a in row["alerts"])
            print(f"{heading}: {len(texts)} texts, alerts {dict(kinds)}")
        found = self.examine(everyday(self.samples, held_out=True))
        kinds = Counter(a["kind"] for row in found for a in row["alerts"])
        print(f"news lines and arguments: {len(found)} texts, alerts {dict(kinds)}")

    def calm(self, name: str, texts: list[str]) -> None:
        texts = (
            self.part(texts)
            if self.study
            else random.Random(0).sample(texts, CALM_TEXTS)
        )
        found = self.examine(texts)
        alarmed, alerts = (
            sum(bool(flags(row, ALARMS)) for row in found),
            sum(bool(row["alerts"]) for row in found),
        )
        print(
            f"{name}: {alarmed} of {len(texts)} with an emotion, scam or conspiracy flag, {alerts} with an alert"
        )
        if self.study and self.show and re.search(self.show, name):
            for text, row in zip(texts, found, strict=True):
                if marked := [f["text"] for f in flags(row, ALARMS)] + [
                    a["kind"] for a in row["alerts"]
                ]:
                    print("  ", name, marked, repr(text))


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("abstracts", type=Path, help="JSON lines with `id` and `text`")
    parser.add_argument("--study", action="store_true")
    parser.add_argument(
        "--show", metavar="PATTERN", help="the rows whose mistakes to print"
    )
    args = parser.parse_args()
    scorer = Scorer(args.samples, args.program, args.study, args.show)
    print("| Task | Flags | Labelled | Flagged | Precision | Recall | F1 |")
    scorer.propaganda()
    scorer.fallacies()
    scorer.satire()
    scorer.headlines()
    scorer.science(args.abstracts)
    if not args.study:
        scorer.alerts()


if __name__ == "__main__":
    main()
