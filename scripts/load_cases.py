"""The cases of bench_load.py, and a client that follows each to its end and checks it."""

import itertools
import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any

from product import Client, Fault, require

Json = dict[str, Any]

# These tell of a case's evidence, and not of anything that went wrong.
USUAL_WARNINGS = {"SUPPLIED_EVIDENCE"}
SYLLABLES = ["bar", "den", "fel", "gor", "hal", "kin", "lor", "mar", "nor", "pen"]
# Fewer than one search takes, so that a case which searches the library costs little more than any other.
LIBRARY = [
    {"id": "bridges", "text": "Every bridge of the county opened before 1990."},
    {"id": "ferries", "text": "The last ferry was sold in 1961."},
]


def short_cases() -> Iterator[Json]:
    """Standard trials of one short claim, with one sentence of evidence. No two share either."""
    for number in itertools.count():
        name = "".join(SYLLABLES[int(digit)] for digit in f"{number:02}").title()
        year = 1850 + number % 137
        yield {
            "input": f"The {name} Bridge opened in {year}.",
            "depth": "standard",
            "evidence": [{"text": f"In {year} the {name} Bridge opened to traffic."}],
        }


def searching(case: Json) -> Json:
    """The same claim, tried against the library."""
    return {"input": case["input"], "depth": case["depth"], "library_only": True}


def played(case: Json) -> Json:
    """The same case, in which a guest passes at each intervention and then predicts the verdict."""
    return case | {"interactive": True}


@dataclass
class Heard:
    """A case that finished as it should."""

    events: int
    stream_bytes: int
    calls: int


def answer(client: Client, path: str, awaited: str) -> None:
    """Ends a pause."""
    if awaited == "prediction":
        client.post(f"{path}/prediction", {"verdict": "real", "confidence": "high"})
    else:
        client.post(f"{path}/interventions", {"kind": "pass"})


def follow(client: Client, path: str) -> tuple[int, int]:
    """Reads a case's stream and answers its pauses. Gives its stored events and its bytes."""
    count, size, last = 0, 0, {}
    with client.open("GET", f"{path}/events") as stream:
        require(stream.status == 200, f"its stream answered {stream.status}")
        for line in stream:
            size += len(line)
            if line.startswith(b"id:"):
                count += 1
                require(int(line[3:]) == count, f"{line!r} came in place of {count}")
            elif line.startswith(b"data:"):
                last = json.loads(line[5:])
                if last["type"] == "paused":
                    answer(client, path, last["awaiting"])
    require(last.get("type") == "closed", f"the stream ended after {last}")
    return count, size


def hear(visitor: Client, case: Json) -> Heard:
    """Starts a case and sees it through. A warning is a fault, since a seat that gave way saves work."""
    is_played = case.get("interactive", False)
    client = visitor.signed_in("guests", {}) if is_played else visitor
    path = client.start(case)
    events, size = follow(client, path)
    ended = client.get(path)
    status = ended["status"]
    require(status == "finished", f"the case is {status}: {ended.get('error')}")
    report = ended["report"]
    warnings = {warning["code"] for warning in report["warnings"]}
    require(warnings <= USUAL_WARNINGS, f"the report warns: {report['warnings']}")
    verdicts = [claim["verdict"] for claim in report["claims"]]
    require(verdicts and all(verdicts), "a verdict is missing")
    is_right = "evidence" not in case or verdicts[0] == "true"
    require(is_right, f"a claim that its evidence states is {verdicts[0]}")
    require(not is_played or ended["awards"], "the prediction was not scored")
    return Heard(events, size, report["usage"]["model_calls"])


def hear_all(visitor: Client, cases: list[Json], at_once: int) -> list[Heard]:
    """Hears so many cases at a time. If any has a fault, it names them all and exits."""
    with ThreadPoolExecutor(at_once) as pool:
        hearings = [pool.submit(hear, visitor, case) for case in cases]
    heard, faults = [], []
    for case, hearing in zip(cases, hearings, strict=True):
        try:
            heard.append(hearing.result())
        except (Fault, HTTPException, OSError) as fault:
            faults.append(f"{case['input']} {fault!r}")
    require(not faults, "\n".join([f"{len(faults)} of {len(cases)} cases", *faults]))
    return heard
