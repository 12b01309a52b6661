#!/usr/bin/env python3
"""Drives whole cases through the HTTP API of any `assize` binary, against a model server with a fixed delay.

    scripts/bench_load.py target/release/assize node
    scripts/bench_load.py target/release/assize costs
    scripts/postgres scripts/temporal scripts/bench_load.py target/release/assize workers
    scripts/postgres scripts/temporal scripts/bench_load.py target/release/assize costs --on cluster

It fails if a case does not finish, warns or skips an event, if a process logs a warning, or if a target is missed.
It needs Linux and the local models (`assize models fetch`), and for PostgreSQL `psql` and the right to read the
server's files in /proc. docs/operating.md has the figures.
"""

import argparse
import json
import re
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import islice
from pathlib import Path

from load_cases import LIBRARY, Json, hear_all, played, searching, short_cases
from load_install import Install, Process, installed
from load_model import Model
from load_services import Postgres, Temporal
from product import Client

# The other readers would double the processor's work, and their weights would hide a small leak.
ONE_READER = '[models]\nreaders = ["MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"]'
MOST_GROWTH = 1.1
LEAST_SPEED_UP = 1.7
SAMPLE_SECONDS = 0.5
# Long enough for a sweep.
IDLE_SECONDS = 10
# Temporal lists a workflow as ended a moment after its case has.
SETTLING_SECONDS = 2

CASES = short_cases()


def take(count: int) -> list[Json]:
    """Cases that this run has not had yet."""
    return list(islice(CASES, count))


def row(*cells: object) -> None:
    """Prints a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def head(*cells: str) -> None:
    """Begins a table."""
    row(*cells)
    row(*["---"] * len(cells))


def at_work(admin: Client) -> int:
    """The cases that have a slot now, by the node's own count."""
    pattern = rb'assize_open_cases\{state="working"\} (\d+)'
    return int(re.findall(pattern, admin.read("/metrics"))[0])


def add_short_library(install: Install) -> None:
    """Gives the short cases something to search."""
    documents = install.folder / "library.jsonl"
    documents.write_text("".join(json.dumps(entry) + "\n" for entry in LIBRARY))
    install.node.run("library", "add", str(documents))


def node(options: argparse.Namespace) -> None:
    """Waves of simultaneous cases on one SQLite node. Of ten, one searches the library and one is played."""
    model, size = Model(options.delay), options.at_once
    kinds: list[Callable[[Json], Json]] = [searching, played, *[dict] * 8]
    with installed(options.assize, model.url, size) as install:
        install.configure(ONE_READER)
        add_short_library(install)
        process, visitor = install.serve()
        admin = install.admin(visitor)
        hear_all(visitor, [kind(*take(1)) for kind in kinds[:3]], 1)
        print(
            "With its models loaded: {:.0f} MB, {} threads, {} files.\n".format(
                *process.held()
            )
        )
        head(
            *["Cases", "Most at work", "Most in a model call", "Seconds"],
            *["CPU-seconds a case", "Peak MB", "Peak threads", "Peak files"],
            *["MB after", "Threads after", "Files after", "Of them, to the model"],
        )
        peaks, working = [], []
        for done in range(size, options.waves * size + 1, size):
            cases = [kinds[n % len(kinds)](case) for n, case in enumerate(take(size))]
            samples, model.most_cases = [], 0
            began, used = time.monotonic(), process.seconds()
            with ThreadPoolExecutor(1) as pool:
                wave = pool.submit(hear_all, visitor, cases, size)
                while wait([wave], SAMPLE_SECONDS).not_done:
                    samples.append((at_work(admin), *process.held()))
            wave.result()
            most, memory, threads, files = map(max, zip(*samples, strict=True))
            after, *left = process.held()
            row(
                *[done, most, model.most_cases, round(time.monotonic() - began)],
                *[f"{(process.seconds() - used) / size:.3f}", round(memory)],
                *[threads, files, round(after), *left, len(model.connections)],
            )
            peaks.append(memory)
            working.append(most)

    # The first wave is left out, since it is what fills the allocator's pools.
    half = max(1, (len(peaks) - 1) // 2)
    growth = statistics.mean(peaks[-half:]) / statistics.mean(peaks[1 : 1 + half])
    print(f"\nThe last {half} peaks are {growth:.3f} of the {half} after the first.")
    if min(working) < size:
        sys.exit(f"In one wave only {min(working)} of {size} were at work at once.")
    if growth > MOST_GROWTH:
        sys.exit(f"Memory is not flat: the most allowed is {MOST_GROWTH}.")


def workers(options: argparse.Namespace) -> None:
    """The same number of cases on one worker and then on two, all started at once."""
    model, slots, rates = Model(options.delay), options.slots, []
    with installed(options.assize, model.url, slots) as install:
        install.configure(ONE_READER)
        Postgres(install)
        Temporal(install)
        _, visitor = install.serve()
        head("Workers", "Most in a model call", "Cases", "Seconds", "Cases a minute")
        for count in (1, 2):
            install.work(f"worker-{count}", slots)
            # They fill every slot, so each worker has loaded its models before it is timed.
            hear_all(visitor, take(count * slots), count * slots)
            began, model.most_cases = time.monotonic(), 0
            hear_all(visitor, take(options.cases), options.cases)
            seconds = time.monotonic() - began
            rates.append(options.cases / seconds * 60)
            row(
                count,
                model.most_cases,
                options.cases,
                f"{seconds:.1f}",
                f"{rates[-1]:.1f}",
            )
            if model.most_cases > count * slots:
                sys.exit(f"More cases were at work than the {count * slots} slots.")
    print(f"\nTwo workers do {rates[1] / rates[0]:.2f} times the cases of one.")
    if rates[1] / rates[0] < LEAST_SPEED_UP:
        sys.exit(f"The least allowed is {LEAST_SPEED_UP}.")


class Meter:
    """Tells what some work costs each part of an install."""

    def __init__(self, install: Install, on: str) -> None:
        self.install = install
        self.postgres = Postgres(install) if on != "sqlite" else None
        self.temporal = Temporal(install) if on == "cluster" else None
        self.parts: dict[str, Process | Postgres] = {}

    def start(self) -> Client:
        """Starts the install's processes, and gives a visitor."""
        if self.postgres:
            self.postgres.log_statements()
            self.parts["PostgreSQL"] = self.postgres
        self.parts["node"], visitor = self.install.serve()
        if self.temporal:
            self.parts["worker"] = self.install.work("worker", 1)
            self.parts["Temporal"] = self.temporal.process()
        return visitor

    def seconds(self) -> dict[str, float]:
        """The processor time so far."""
        return {f"CPU-seconds, {name}": it.seconds() for name, it in self.parts.items()}

    def counts(self) -> dict[str, float]:
        """The services' totals so far."""
        services = [service for service in (self.postgres, self.temporal) if service]
        return {name: n for it in services for name, n in it.counts().items()}

    def kept(self) -> int:
        """The bytes of the database, without dead rows."""
        if self.postgres:
            return self.postgres.compacted_size()
        return self.install.database.stat().st_size

    def cost(self, visitor: Client, cases: list[Json]) -> dict[str, float]:
        """For each of these cases, heard one by one so that none waits for a lock; with none, for an idle second."""
        kept, before = self.kept(), self.counts() | self.seconds()
        began, heard = time.monotonic(), hear_all(visitor, cases, 1)
        time.sleep(SETTLING_SECONDS if cases else IDLE_SECONDS)
        took = time.monotonic() - began
        after = self.seconds() | self.counts()
        spent = {name: total - before.get(name, 0) for name, total in after.items()}
        spent["Seconds"] = took
        spent["Kept, kB"] = (self.kept() - kept) / 1e3
        spent["Model calls"] = sum(case.calls for case in heard)
        spent["Events"] = sum(case.events for case in heard)
        spent["Streamed, kB"] = sum(case.stream_bytes for case in heard) / 1e3
        return {name: n / (len(cases) or IDLE_SECONDS) for name, n in spent.items()}


def costs(options: argparse.Namespace) -> None:
    """What one case costs each part of an install, with a model that answers at once."""
    count = options.cases
    loads = {"Short case": take(count), "Played": [*map(played, take(count))]}
    with installed(options.assize, Model(0).url, 1) as install:
        meter, first = Meter(install, options.on), [*map(played, take(2))]
        if options.suite:
            library = options.suite.resolve() / "library.jsonl"
            install.node.run("library", "add", str(library))
            lines = (options.suite / "claims.jsonl").read_text("utf-8").splitlines()
            claims = [json.loads(line)["claim"] for line in lines[: count + 1]]
            tried = [searching({"input": it, "depth": "standard"}) for it in claims]
            tried = [case | {"all_claims": True} for case in tried]
            first.append(tried.pop())
            loads[options.suite.name] = tried
        visitor = meter.start()
        hear_all(visitor, first, 1)
        time.sleep(SETTLING_SECONDS)
        loads["Idle second"] = []
        columns = [meter.cost(visitor, cases) for cases in loads.values()]
        head("For each", *loads)
        for name in columns[0]:
            row(name, *[f"{column.get(name, 0):.3f}" for column in columns])
        print()
        for name, part in meter.parts.items():
            if isinstance(part, Process):
                print(
                    f"Peak memory, {name}: {part.status('VmHWM') * 1024 / 1e6:.0f} MB"
                )
            else:
                print(f"Connections to PostgreSQL: {part.connections()}")


def at_least(least: int) -> Callable[[str], int]:
    """The type of a count."""

    def count(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"it must be {least} or more")
        return int(text)

    return count


def main() -> None:
    """Runs the mode that the command line names."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("assize", type=Path, help="the binary")
    modes = parser.add_subparsers(required=True)

    def mode(run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        added = modes.add_parser(run.__name__, help=run.__doc__)
        added.set_defaults(run=run)
        return added

    one = mode(node)
    one.add_argument("--at-once", type=at_least(1), default=200, help="cases in a wave")
    one.add_argument("--waves", type=at_least(3), default=10)
    one.add_argument("--delay", type=float, default=1, help="seconds for each call")
    two = mode(workers)
    two.add_argument("--slots", type=at_least(1), default=4, help="of each worker")
    two.add_argument("--cases", type=at_least(1), default=16)
    two.add_argument("--delay", type=float, default=4, help="seconds for each call")
    each = mode(costs)
    each.add_argument(
        "--on", choices=["sqlite", "postgres", "cluster"], default="sqlite"
    )
    each.add_argument("--cases", type=at_least(1), default=20, help="of each kind")
    each.add_argument(
        "--suite",
        type=Path,
        help="a folder with claims.jsonl and library.jsonl, for real claims",
    )
    options = parser.parse_args()
    if not options.assize.is_file():
        parser.error(f"{options.assize} is no file")
    options.run(options)


if __name__ == "__main__":
    main()
