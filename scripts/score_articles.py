#!/usr/bin/env python3
"""Scores the text that `assize read` finds in web pages against their true article text.

FOLDER holds ID.html or ID.html.gz for each line {"id": ID, "text": ...} of its truth.jsonl. Precision and recall
are taken on each page's 4-word shingles and averaged over the pages; F1 is that of the two averages. A page that
is refused counts as 0 for both.
"""

import argparse
import gzip
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean

SHINGLE = 4


def shingles(text: str) -> Counter[tuple[str, ...]]:
    """Every run of four words; a shorter text is one shingle."""
    words = re.findall(r"\w+", text)
    starts = range(max(1, len(words) - SHINGLE + 1)) if words else range(0)
    return Counter(tuple(words[at : at + SHINGLE]) for at in starts)


def score(found: str, truth: str) -> tuple[float, float]:
    """One page's precision and recall."""
    ours, theirs = shingles(found), shingles(truth)
    if not ours and not theirs:
        return 1.0, 1.0
    shared = (ours & theirs).total()
    return shared / max(1, ours.total()), shared / max(1, theirs.total())


def extract(binary: str, folder: Path, page_id: str) -> str:
    """The page's text as the binary reads it from a saved file."""
    plain = folder / f"{page_id}.html"
    page = (
        plain.read_bytes()
        if plain.exists()
        else gzip.decompress((folder / f"{page_id}.html.gz").read_bytes())
    )
    with tempfile.TemporaryDirectory() as scratch:
        saved = Path(scratch) / "page.html"
        saved.write_bytes(page)
        command = [binary, "read", "--offline", "--json", str(saved)]
        run = subprocess.run(
            command, capture_output=True, encoding="utf-8", check=False
        )
    if run.returncode != 0:
        print(f"{page_id}: {(run.stderr or run.stdout).strip()}", file=sys.stderr)
        return ""
    return str(json.loads(run.stdout)["text"])


def main() -> None:
    """Prints the figures for all pages, and for each half by sorted id."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--binary", default="target/release/assize")
    parser.add_argument(
        "--each",
        action="store_true",
        help="also print every page's precision and recall",
    )
    args = parser.parse_args()

    with (args.folder / "truth.jsonl").open(encoding="utf-8") as lines:
        truths = {
            row["id"]: row["text"] for row in map(json.loads, filter(str.strip, lines))
        }
    scores = []
    for page_id in sorted(truths):
        scores.append(
            score(extract(args.binary, args.folder, page_id), truths[page_id])
        )
        if args.each:
            print(page_id, *(f"{figure:.3f}" for figure in scores[-1]))
    for label, part in [("all", scores), ("even", scores[::2]), ("odd", scores[1::2])]:
        if part:
            precision, recall = map(fmean, zip(*part, strict=True))
            f1 = (
                2 * precision * recall / (precision + recall)
                if precision + recall
                else 0.0
            )
            print(
                f"{label:4} {len(part):3} pages  F1 {f1:.3f}  precision {precision:.3f}  recall {recall:.3f}"
            )


if __name__ == "__main__":
    main()
