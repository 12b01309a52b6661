"""What the scripts that fit and score the examiner share: the program, the samples and their parts."""

import argparse
import csv
import json
import subprocess
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("samples", type=Path, help="the folder that holds `clickbait`")
    parser.add_argument("--program", default="target/debug/examples/examine")
    return parser


def run(program: str, texts: Iterable[str], *options: str) -> list[Row]:
    """What the `examine` example of `assize-literacy` answers to each text."""
    lines = "".join(json.dumps(text) + "\n" for text in texts)
    done = subprocess.run(
        [program, *options], input=lines.encode(), stdout=subprocess.PIPE, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def is_held_out(key: str) -> bool:
    """One fifth of any sample is never fitted on or read."""
    return zlib.crc32(key.lower().encode()) % 5 == 0


def clickbait(samples: Path, held_out: bool) -> list[tuple[str, bool]]:
    """Distinct headlines, and whether each is clickbait."""
    rows = {
        line.strip(): name == "clickbait"
        for name in ("clickbait", "non_clickbait")
        for line in (samples / f"clickbait/{name}_data.txt")
        .read_text(encoding="utf-8")
        .splitlines()
    }
    return [row for row in rows.items() if row[0] and is_held_out(row[0]) == held_out]


def everyday(samples: Path, held_out: bool) -> list[str]:
    """Lines of news articles and arguments from quizzes, nearly none of which calls for an alert."""
    articles = sorted((samples / "propaganda-ptc/train-articles").glob("*.txt"))
    texts = [
        line
        for path in articles
        if is_held_out(path.stem.removeprefix("article")) == held_out
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    quizzes = samples / "logic-fallacy/edu_train.csv"
    with quizzes.open(encoding="utf-8", newline="") as file:
        quoted = [row["source_article"] for row in csv.DictReader(file)]
    texts += [text for text in quoted if is_held_out(text) == held_out]
    return list(dict.fromkeys(text.strip() for text in texts if text.strip()))


def examples(name: str) -> dict[str, list[str]]:
    """The entries under each heading. Bars separate those on one line."""
    found: dict[str, list[str]] = {}
    path = Path(__file__).with_name("examiner_examples") / f"{name}.txt"
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            entries = found.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            entries += line.split(" | ")
    return found
