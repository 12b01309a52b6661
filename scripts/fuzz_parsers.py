#!/usr/bin/env python3
"""Builds the libFuzzer targets in fuzz/, and runs each for a while.

    scripts/fuzz_parsers.py [--seconds 60] [TARGET...]

It keeps what it learns in target/fuzz/corpus/, and goes on from there. It fails if it leaves an input in
target/fuzz/findings/. Those are tried first in the next run. It needs Linux and a C++ compiler.
"""

import argparse
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
BUILT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve()
WORK = BUILT / "fuzz"
# They change their length in another case, pass for digits or spaces, or overflow a number.
AWKWARD = [
    *"İẞ\u212aŉﬁǅ\u0301’“”«»\u00a0\u2028\u200b\u202e٣²½１−–…€😀\x1b",
    "\r\n",
    "<iframe>",
]
AWKWARD += [
    "0",
    "255",
    "65536",
    "9999",
    "2147483648",
    "4294967295",
    "9" * 19,
    "9" * 60,
    "1e309",
]


class Target(NamedTuple):
    words: str
    """Patterns under crates/ for the source and the data whose words libFuzzer is given."""
    max_bytes: int = 1500
    lines: str = ""
    """A pattern for the tests' files of examples, whose lines are further seeds."""
    files: str = ""
    """Patterns for files that are seeds as they are."""


TARGETS = {
    "text": Target("text/src/**/*.rs text/data/abbr*", 300, "text/tests/it/cases/*"),
    "sums": Target(
        "sums/src/*.rs sums/data/* text/src/[fm]*.rs", 300, "sums/tests/it/*.txt"
    ),
    "claims": Target(
        "intake/src/**/*.rs intake/data/[hnps]*.txt", 400, "intake/tests/it/cases/*"
    ),
    "examiner": Target(
        "literacy/src/examiner/*.rs literacy/data/??/* kit/src/cues.rs",
        400,
        "literacy/tests/it/cases/*",
    ),
    "speech": Target("seats/src/model/a*.rs seats/src/model/sentences.rs", 300),
    "screenshot": Target("reception/src/images/*.rs", 300),
    "address": Target("address/src/*.rs evidence/src/rating/*.rs", 200),
    "fields": Target(
        "store/src/address.rs documents/src/date.rs community/src/solana/memo.rs", 100
    ),
    "document": Target("documents/src/*.rs documents/src/[frs]*/*.rs"),
    "html": Target("documents/src/html/*.rs documents/src/review/schema.rs"),
    "docx": Target("documents/src/docx/*.rs"),
    "sheet": Target("batch/src/input/*.rs", 500),
    "xlsx": Target("batch/src/input/header.rs"),
    "image": Target(
        "", 4000, files="pictures/tests/it/images/*.tif assize/tests/it/files/*.jpg"
    ),
    "ratings": Target("evidence/src/rating/[el]*.rs", 400),
    "case_file": Target("record/src/*.rs", 30000),
    "backup": Target("store/src/backup/format.rs", 500),
    "model": Target("infer/src/encoder/*.rs", 6000),
    "chat": Target("chat/src/[ads]*.rs chat/src/protocol/*.rs"),
    "solana": Target("chain/src/*.rs"),
    "sources": Target("evidence/src/outside/*.rs evidence/src/wikipedia/*.rs"),
    "posts": Target("reception/src/posts/*.rs"),
}


def build() -> None:
    """With the features of the tests' build, whose dependencies it then shares."""
    command = ["cargo", "build", "--locked", "--workspace", "--features"]
    command += ["assize/solana", "--example", "assize-fuzz"]
    command += ["--config", "profile.dev.package.libfuzzer-sys.opt-level=2"]
    wrapper = {"RUSTC_WORKSPACE_WRAPPER": str(ROOT / "fuzz/instrument")}
    built = subprocess.run(command, cwd=ROOT, env=os.environ | wrapper, check=False)
    if built.returncode:
        sys.exit("the targets could not be built")


def matching(patterns: str) -> list[Path]:
    return sorted(
        path for pattern in patterns.split() for path in (ROOT / "crates").glob(pattern)
    )


def seeds(name: str, target: Target) -> Iterator[bytes]:
    own = ROOT / f"fuzz/seeds/{name}.txt"
    if own.exists():
        yield from own.read_bytes().split(b"\n%%\n")
    for path in matching(target.lines):
        yield from (
            line.split(b" => ")[0].replace(b"\\n", b"\n")
            for line in path.read_bytes().splitlines()
        )
    yield from (path.read_bytes() for path in matching(target.files))


def dictionary(target: Target) -> str:
    """With no sanitizer, libFuzzer does not see strings being compared. So it is told the parser's own."""
    words: set[str] = set()
    for path in matching(target.words):
        text = path.read_text(encoding="utf-8").split("#[cfg(test)]")[0]
        strings = (
            re.findall(r'(?<!\')"((?:[^"\\]|\\.)*)"', text, re.DOTALL)
            if path.suffix == ".rs"
            else [text]
        )
        for string in strings:
            words.update(
                [string]
                if len(string) < 24
                else [f" {word}" for word in re.findall(r"\w+", string)]
            )
    # A word that is listed often is picked often.
    entries = sorted(word for word in words if 0 < len(word.encode()) <= 64)[:12000]
    entries += AWKWARD * (1 + len(entries) // (4 * len(AWKWARD)))
    return "".join(
        '"' + "".join(f"\\x{byte:02x}" for byte in entry.encode()) + '"\n'
        for entry in entries
    )


def cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def run(name: str, seconds: int, scratch: Path) -> bool:
    """Prints the target's line of the table, and says whether all was well."""
    target, corpus, findings = (
        TARGETS[name],
        WORK / "corpus" / name,
        WORK / "findings" / name,
    )
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(name, target)):
        (corpus / f"seed-{number}").write_bytes(seed)
    for old in list(findings.iterdir()):
        old.unlink() if old.suffix == ".why" else old.rename(corpus / old.name)
    (scratch / "words").write_text(dictionary(target), encoding="ascii")

    command: list[str | Path] = [
        ROOT / "scripts/confined",
        BUILT / "debug/examples/assize-fuzz",
        corpus,
    ]
    command += [
        f"-dict={scratch}/words",
        f"-max_len={target.max_bytes}",
        f"-max_total_time={seconds}",
    ]
    command += [
        f"-artifact_prefix={findings}/",
        "-timeout=20",
        "-rss_limit_mb=2048",
        "-print_final_stats=1",
    ]
    settings = {
        "FUZZ_TARGET": name,
        "FUZZ_SCRATCH": str(scratch),
        "FUZZ_FINDINGS": str(findings),
    }
    before, log = cpu_seconds(), WORK / f"{name}.log"
    with log.open("wb") as output:
        status = subprocess.run(
            command, env=os.environ | settings, stderr=output, check=False
        ).returncode

    said = log.read_text(encoding="utf-8", errors="replace")
    runs, edges = (
        ["0", *re.findall(rf"{label}: (\d+)", said)][-1]
        for label in ("executed_units", "cov")
    )
    faults = [str(path) for path in sorted(findings.iterdir()) if path.suffix != ".why"]
    if status:
        faults.append(f"libFuzzer stopped: see {log}")
    elif not (scratch / "taken").exists():
        faults.append("its parser took no input, so its seeds are out of date")
    print(
        f"{name:<12}{int(runs):>12,}{cpu_seconds() - before:>8.0f}{int(edges):>8}",
        *faults,
        sep="\n  ",
        flush=True,
    )
    return not faults


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument(
        "--seconds", type=int, default=60, help="for each target; 0 only builds"
    )
    parser.add_argument(
        "--no-build", action="store_true", help="run the program as it was last built"
    )
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"there is no target named {min(unknown)}")
    if not args.no_build:
        build()
    if args.seconds > 0:
        print(f"{'target':<12}{'executions':>12}{'CPU s':>8}{'edges':>8}")
        outcomes = []
        for name in args.targets or TARGETS:
            # Some targets write a file for each input.
            with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch:
                outcomes.append(run(name, args.seconds, Path(scratch)))
        sys.exit(not all(outcomes))


if __name__ == "__main__":
    main()
