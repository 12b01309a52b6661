"""Times whole checks beside the plain pipeline, in one run, and follows their memory.

    python scripts/bench_pipeline.py baseline.py SUITES/science --claims 100
    python scripts/bench_pipeline.py baseline.py SUITES/science --memory quick --claims 1000

It needs psutil, and whatever the plain pipeline needs. A suite is a folder with claims.jsonl and library.jsonl.
The plain pipeline's time for a batch is the one that it prints, which leaves out loading and indexing. Assize's
is the whole process, with the library already added.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import psutil

STARTS = 3


@dataclass
class Run:
    """A finished process."""

    seconds: float
    output: str
    # Resident megabytes, twenty times a second.
    memory: list[float]


def run(*command: str | Path) -> Run:
    """Runs a command to its end, which must be a success."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, memory = time.perf_counter(), []
        process = psutil.Popen(command, stdout=output, stderr=errors)
        while process.poll() is None:
            memory.append(process.memory_info().rss / 1e6)
            time.sleep(0.05)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(errors.read())
        return Run(seconds, output.read(), memory)


class Bench:
    """The first claims of a suite, with its library added in a folder."""

    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.folder, self.claims = folder, folder / "claims.jsonl"
        suite = options.suite / "claims.jsonl"
        lines = suite.read_text(encoding="utf-8").splitlines()[: options.claims]
        self.claims.write_text("\n".join(lines) + "\n", encoding="utf-8")
        self.rows = [json.loads(line) for line in lines]
        self.plain = [sys.executable, options.baseline, suite, folder / "plain.jsonl"]
        self.assize = [options.assize, "--offline", "--seats", "local"]
        self.assize += ["--data-dir", folder / "data"]
        run(*self.assize, "library", "add", options.suite / "library.jsonl")

    def batch(self, depth: str) -> Run:
        """One verdict for each claim, in a file named after the depth."""
        out = self.folder / f"{depth}.jsonl"
        return run(*self.assize, "batch", self.claims, "--depth", depth, "--out", out)

    def accuracy(self, name: str) -> float:
        """The share of right verdicts in a file of results."""
        lines = (self.folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        called = {str(row["id"]): row["verdict"] for row in map(json.loads, lines)}
        return statistics.mean(called[str(r["id"])] == r["label"] for r in self.rows)


def compare(bench: Bench) -> None:
    """Prints the time and accuracy of a batch at each depth, and the time of one check from a cold start."""
    count = len(bench.rows)
    plain = float(run(*bench.plain, str(count)).output.split()[0])
    print(f"plain: {plain:.3f} s a claim, accuracy {bench.accuracy('plain'):.3f}")
    for depth in ("quick", "standard"):
        done = bench.batch(depth)
        each = done.seconds / count
        print(
            f"{depth}: {each:.3f} s a claim, {each / plain:.2f} of the plain time,",
            f"accuracy {bench.accuracy(depth):.3f}, peak {max(done.memory):.0f} MB",
            flush=True,
        )
    check = [*bench.assize, "check", "--depth", "quick", bench.rows[0]["claim"]]
    starts = [(run(*bench.plain, "1"), run(*check)) for _ in range(STARTS)]
    theirs, ours = (statistics.median(s.seconds for s in side) for side in zip(*starts))
    print(f"one claim: plain {theirs:.2f} s, Assize {ours:.2f} s, {ours / theirs:.2f}")


def follow_memory(bench: Bench, depth: str) -> None:
    """Prints the peak of each fifth of a batch's time."""
    memory = bench.batch(depth).memory
    fifth = -(-len(memory) // 5)
    peaks = [round(max(memory[at : at + fifth])) for at in range(0, len(memory), fifth)]
    print(f"{depth}, {len(bench.rows)} rows, peak MB in each fifth: {peaks}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("baseline", type=Path)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--claims", type=int, default=200)
    parser.add_argument("--memory", choices=["quick", "standard"])
    parser.add_argument("--assize", default="target/release/assize")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        if options.memory:
            follow_memory(bench, options.memory)
        else:
            compare(bench)


if __name__ == "__main__":
    main()
