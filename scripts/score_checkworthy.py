"""Scores `assize read --each-line` on the ClaimBuster sentences that the model was not fitted on.

    python scripts/score_checkworthy.py SUITES/checkworthy/sentences.jsonl [--assize PROGRAM]

The sentences are ClaimBuster's (Arslan et al., 2020; CC BY 4.0, unverified).
"""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def rows_of(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def is_held_out(row: Row) -> bool:
    return int(row["id"]) % 5 == 0


def read_lines(program: str, lines: list[str]) -> list[Row]:
    """The claim that the program makes of each line."""
    command = [program, "--offline", "read", "-", "--each-line", "--json"]
    text = "\n".join(" ".join(line.split()) for line in lines)
    run = subprocess.run(
        command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True
    )
    claims: list[Row] = json.loads(run.stdout)["claims"]
    if len(claims) != len(lines):
        raise SystemExit(f"{len(lines)} lines gave {len(claims)} claims")
    return claims


def summary(worthy: list[bool], chosen: list[bool]) -> str:
    hits = sum(a and b for a, b in zip(worthy, chosen, strict=True))
    precision, recall = hits / max(sum(chosen), 1), hits / max(sum(worthy), 1)
    f1 = 2 * hits / max(sum(chosen) + sum(worthy), 1)
    return f"{len(worthy)} sentences: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path)
    parser.add_argument("--assize", default="target/release/assize")
    parser.add_argument(
        "--save",
        type=Path,
        help="write the claims here, for fit_checkworthy.py --compare",
    )
    args = parser.parse_args()
    rows = [row for row in rows_of(args.sentences) if is_held_out(row)]
    claims = read_lines(args.assize, [row["text"] for row in rows])
    if args.save:
        args.save.write_text(json.dumps(claims), encoding="utf-8")
    worthy = [row["label"] == "checkworthy" for row in rows]
    print(summary(worthy, [claim["checkworthiness"] >= 0.5 for claim in claims]))


if __name__ == "__main__":
    main()
