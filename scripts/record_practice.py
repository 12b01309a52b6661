#!/usr/bin/env python3
"""Records the trials of the practice sets, with the local models on the starter notes.

    assize models fetch && scripts/record_practice.py target/release/assize

It reads crates/service/data/practice.toml and rewrites practice.jsonl.gz beside it. A message that is recorded
already is kept, unless --all is given. It ends by saying how the juries' verdicts compare with the answers.
"""

import argparse
import gzip
import json
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from product import Client, Home

DATA = Path(__file__).parent.parent / "crates/service/data"
RECORDINGS = DATA / "practice.jsonl.gz"


class Case(NamedTuple):
    language: str
    claim: str
    message: str
    answer: str


def cases() -> list[Case]:
    practice = tomllib.loads((DATA / "practice.toml").read_text(encoding="utf-8"))
    found = []
    for language in ("en", "it"):
        for case in (case for each in practice["sets"] for case in each["cases"]):
            dress = (
                practice["dresses"][case["dress"]][language]
                if "dress" in case
                else "{}"
            )
            claim = case["claim"][language]
            found.append(
                Case(language, claim, dress.replace("{}", claim), case["answer"])
            )
    return found


def record(case: Case, operator: Client) -> dict[str, Any]:
    order = {
        "input": case.message,
        "claims": [case.claim],
        "depth": "standard",
        "language": case.language,
    }
    path = operator.start(order)
    events = [
        json.loads(line[5:])
        for line in operator.read(f"{path}/events").decode().split("\n")
        if line.startswith("data:")
    ]
    ended = operator.get(path)
    if (
        ended["status"] != "finished"
        or ended["report"]["claims"][0]["status"] != "decided"
    ):
        sys.exit(f"no verdict on {case.claim!r}: {ended.get('error')}")
    report = ended["report"]
    return {
        "events": events,
        "debrief": report["debrief"],
        "is_calibrated": report["method"]["calibrated"],
    }


def load() -> dict[str, dict[str, Any]]:
    lines = (
        gzip.decompress(RECORDINGS.read_bytes()).splitlines()
        if RECORDINGS.exists()
        else []
    )
    return dict(json.loads(line) for line in lines)


def save(wanted: list[Case], recorded: dict[str, dict[str, Any]]) -> None:
    pairs = (
        [case.message, recorded[case.message]]
        for case in wanted
        if case.message in recorded
    )
    lines = "".join(
        json.dumps(pair, ensure_ascii=False, separators=(",", ":")) + "\n"
        for pair in pairs
    )
    RECORDINGS.write_bytes(gzip.compress(lines.encode(), mtime=0))


def outcome(case: Case, recording: dict[str, Any]) -> str:
    verdict = next(
        event for event in recording["events"] if event["type"] == "concluded"
    )["report"]["verdict"]
    found = {"true": "real", "false": "fake"}.get(verdict)
    return (
        "agrees"
        if found == case.answer
        else "disagrees"
        if found
        else "does not settle it"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("binary", type=Path, help="the assize binary")
    parser.add_argument("--all", action="store_true", help="record every case again")
    arguments = parser.parse_args()
    wanted, recorded = cases(), {} if arguments.all else load()
    missing = [case for case in wanted if case.message not in recorded]
    with (
        tempfile.TemporaryDirectory() as folder,
        Home(arguments.binary, Path(folder)).serving() as site,
    ):
        operator = site.visitor.sending({"authorization": f"Bearer {site.key}"})
        for number, case in enumerate(missing, 1):
            recorded[case.message] = record(case, operator)
            save(wanted, recorded)
            print(
                f"{number}/{len(missing)} {outcome(case, recorded[case.message])}: {case.claim}",
                file=sys.stderr,
            )
    save(wanted, recorded)
    tally = Counter(
        (case.language, outcome(case, recorded[case.message])) for case in wanted
    )
    for (language, result), count in sorted(tally.items()):
        print(f"{language}: the jury {result} in {count}")


if __name__ == "__main__":
    main()
