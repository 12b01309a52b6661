#!/usr/bin/env python3
"""Scores `assize library search --queries` by mean reciprocal rank.

    assize library search --queries posts.jsonl --json | scripts/score_search.py posts.jsonl

Each line of the queries' file lists its right documents' ids under `matches`. A query with no line in the
results counts as a miss.
"""

import argparse
import json
import statistics
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def by_id(lines: Iterable[str]) -> dict[str, dict[str, Any]]:
    records = (json.loads(line) for line in lines if line.strip())
    return {str(record["id"]): record for record in records}


def reciprocal_rank(hits: list[dict[str, Any]], matches: list[Any]) -> float:
    right = {str(match) for match in matches}
    return next((1 / n for n, hit in enumerate(hits, 1) if hit["id"] in right), 0.0)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("queries", type=Path, help="JSON Lines of {id, text, matches}")
    parser.add_argument("--top", type=int, default=5, help="how many hits count")
    args = parser.parse_args()

    with args.queries.open(encoding="utf-8-sig") as lines:
        queries = by_id(lines)
    results = by_id(sys.stdin)
    if len(queries) < 2:
        parser.error("the file must hold at least two queries")
    ranks = [
        reciprocal_rank(results.get(key, {}).get("hits", [])[: args.top], q["matches"])
        for key, q in queries.items()
    ]
    error = statistics.stdev(ranks) / len(ranks) ** 0.5
    print(f"queries: {len(ranks)}, unanswered: {len(queries.keys() - results.keys())}")
    print(f"MRR@{args.top}: {statistics.mean(ranks):.3f} (standard error {error:.3f})")
    print(f"first: {ranks.count(1.0) / len(ranks):.3f}")
    print(f"in the top {args.top}: {1 - ranks.count(0.0) / len(ranks):.3f}")


if __name__ == "__main__":
    main()
