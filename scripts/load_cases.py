"""The cases of bench_load.py, and a client that follows each to its end and checks it."""

import itertools
import json
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any

Json = dict[str, Any]

PATIENCE_SECONDS = 900
# These tell of a case's evidence, and not of anything that went wrong.
USUAL_WARNINGS = {"SUPPLIED_EVIDENCE"}
SYLLABLES = ["bar", "den", "fel", "gor", "hal", "kin", "lor", "mar", "nor", "pen"]
# Fewer than one search takes, so that a case which searches the library costs little more than any other.
LIBRARY = [
    {"id": "bridges", "text": "Every bridge of the county opened before 1990."},
    {"id": "ferries", "text": "The last ferry was sold in 1961."},
]


class Fault(Exception):
    """Something that a user would have met as an error."""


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


@dataclass
class Client:
    """Somebody who uses a node, with a new connection for each request."""

    address: str
    headers: dict[str, str]

    @contextmanager
    def open(
        self, method: str, path: str, body: Json | None = None
    ) -> Iterator[HTTPResponse]:
        """Sends a request, which must succeed. A path with no leading slash is under /api/v1."""
        path = path if path.startswith("/") else f"/api/v1/{path}"
        headers = self.headers | {"content-type": "application/json"}
        with closing(HTTPConnection(self.address, timeout=PATIENCE_SECONDS)) as link:
            link.request(method, path, json.dumps(body) if body else None, headers)
            reply = link.getresponse()
            if reply.status >= 300:
                raise Fault(f"{method} {path}: {reply.status} {reply.read().decode()}")
            yield reply

    def ask(self, method: str, path: str, body: Json | None = None) -> Json:
        """The JSON with which a request is answered."""
        with self.open(method, path, body) as reply:
            return json.load(reply)

    def signed_in(self, path: str, body: Json | None = None) -> "Client":
        """The person whom this request signs in."""
        with self.open("POST", path, body) as reply:
            cookies = reply.headers.get_all("set-cookie", [])
        cookie = "; ".join(cookie.split(";")[0] for cookie in cookies)
        return Client(self.address, {"cookie": cookie})

    def follow(self, path: str) -> tuple[int, int]:
        """Reads a case's stream and answers its pauses. Gives its stored events and its bytes."""
        count, size, last = 0, 0, None
        with self.open("GET", f"{path}/events") as stream:
            for line in stream:
                size += len(line)
                if line.startswith(b"id:"):
                    count += 1
                    if int(line[3:]) != count:
                        raise Fault(f"event {int(line[3:])} came in place of {count}")
                elif line.startswith(b"data:"):
                    last = json.loads(line[5:])
                    if last["type"] == "paused":
                        self.answer(path, last["awaiting"])
        if last is None or last["type"] != "closed":
            raise Fault(f"the stream ended after {last}")
        return count, size

    def answer(self, path: str, awaited: str) -> None:
        """Ends a pause."""
        if awaited == "prediction":
            call = {"verdict": "real", "confidence": "high"}
            self.ask("POST", f"{path}/prediction", call)
        else:
            self.ask("POST", f"{path}/interventions", {"kind": "pass"})

    def hear(self, case: Json) -> Heard:
        """Starts a case and sees it through. A warning is a fault, since a seat that gave way saves work."""
        is_played = case.get("interactive", False)
        client = self.signed_in("guests") if is_played else self
        path = "cases/" + client.ask("POST", "cases", case)["id"]
        events, size = client.follow(path)
        ended = client.ask("GET", path)
        if ended["status"] != "finished":
            raise Fault(f"the case is {ended['status']}: {ended.get('error')}")
        report = ended["report"]
        if any(warning["code"] not in USUAL_WARNINGS for warning in report["warnings"]):
            raise Fault(f"the report warns: {report['warnings']}")
        claims = report["claims"]
        if not claims or not all(claim["verdict"] for claim in claims):
            raise Fault("a verdict is missing")
        if "evidence" in case and claims[0]["verdict"] != "true":
            raise Fault(f"a claim that its evidence states is {claims[0]['verdict']}")
        if is_played and not ended["awards"]:
            raise Fault("the prediction was not scored")
        return Heard(events, size, report["usage"]["model_calls"])

    def hear_all(self, cases: list[Json], at_once: int) -> list[Heard]:
        """Hears so many cases at a time. If any has a fault, it names them all and exits."""
        with ThreadPoolExecutor(at_once) as pool:
            hearings = [pool.submit(self.hear, case) for case in cases]
        heard, faults = [], []
        for case, hearing in zip(cases, hearings, strict=True):
            try:
                heard.append(hearing.result())
            except (Fault, HTTPException, OSError) as fault:
                faults.append(f"{case['input']} {fault!r}")
        if faults:
            sys.exit("\n".join([*faults, f"{len(faults)} of {len(cases)} failed."]))
        return heard
