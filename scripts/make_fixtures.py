#!/usr/bin/env python3
"""Writes every file that users keep, with a given binary, as the fixtures that later builds must open.

They go to a folder named after the binary's version. They are written with the clock two years back, so a test meets
them old from the first day. It needs the local models, and libfaketime. See docs/compatibility.md.
"""

import argparse
import contextlib
import gzip
import hashlib
import json
import shutil
import sqlite3
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from fixture_life import LASTING, PASSWORD, STEEL, TUNNEL, Life, live
from product import Home, require

FIXTURES = Path(__file__).resolve().parent.parent / "crates/assize/tests/fixtures"
MIGRATIONS = FIXTURES.parents[2] / "store/migrations"
WRITTEN_AT = "-730d"
READ_AT = ("+0d", "+403d", "+11111d")
COMMANDS = [
    "library list",
    "admin list",
    "ratings show owls.example",
    "ratings show jokes.example",
]
VARYING = object()


def home_at(offset: str, binary: Path, folder: Path) -> Home:
    require(shutil.which("faketime"), "install faketime")
    asked = ["faketime", "-m", "-f", offset, "printenv", "LD_PRELOAD"]
    home = Home(binary, folder)
    home.variables |= {
        "LD_PRELOAD": subprocess.check_output(asked, text=True).strip(),
        "FAKETIME": offset,
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "NO_FAKE_STAT": "1",
    }
    return home


def write_files(home: Home, out: Path) -> None:
    options = ("--depth", "quick", "--save", str(out / "case.json"), "--json")
    (out / "report.json").write_text(home.run("check", f"{STEEL} {TUNNEL}", *options))
    # A batch with a row that fails keeps its resume file.
    rows = [{"claim": STEEL, "evidence": []}, {"claim": "", "evidence": []}]
    home.write("claims.jsonl", "".join(f"{json.dumps(row)}\n" for row in rows))
    home.run("batch", "claims.jsonl", "--out", "out.csv", "--depth", "quick", status=1)
    [resume] = home.folder.glob("*.assize-resume")
    shutil.copy(resume, out / "batch.assize-resume")

    home.run("admin", "backup", str(out / "install.backup"))
    data = home.folder / "data"
    for name in ("signing.key", "ratings.json"):
        shutil.copy(data / name, out)
    with contextlib.closing(sqlite3.connect(data / "assize.db")) as database:
        tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        empty = [
            name
            for [name] in tables.fetchall()
            if not database.execute(f'SELECT 1 FROM "{name}"').fetchall()
        ]
    print("Tables with no row:", ", ".join(empty))
    packed = gzip.compress((data / "assize.db").read_bytes(), mtime=0)
    (out / "assize.db.gz").write_bytes(packed)
    (out / "serve.toml").write_text(LASTING)
    sums = (
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(MIGRATIONS)}\n"
        for path in sorted(MIGRATIONS.glob("*/*.sql"))
    )
    (out / "migrations.sha256").write_text("".join(sums))


def unworded(fields: dict[str, Any]) -> dict[str, Any]:
    """Leaves out the sentences that are made afresh for each answer, which a later build may reword."""
    if fields.get("refusal"):
        del fields["refusal"]["message"]
    if "basis" in fields:
        fields.pop("reason", None)
    return fields


def read_back(life: Life, home: Home) -> dict[str, Any]:
    """What a copy of the install answers, once all that is overdue is settled."""
    shutil.copytree(life.home.folder / "data", home.folder / "data")
    with home.serving(LASTING) as life.site:
        life["visitor"].when(life.paths["due_case"], "finished")
        texts = {f"assize {it}": home.run(*it.split(), "--json") for it in COMMANDS}
        for name, path in life.pages:
            body = life[name].read(path).decode()
            if path.startswith("cases/") and path.endswith("/events"):
                lines = (line for line in body.split("\n") if line.startswith("data: "))
                body = f"[{','.join(line.removeprefix('data: ') for line in lines)}]"
            texts[f"{name}: {path}"] = body
    return {key: json.loads(text, object_hook=unworded) for key, text in texts.items()}


def timeless(answers: list[Any], place: str) -> Any:
    """What the answers have in common. It names each part that it leaves out."""
    first = answers[0]
    if all(answer == first for answer in answers):
        return first
    if all(isinstance(it, dict) and it.keys() == first.keys() for it in answers):
        parts = {
            key: timeless([it[key] for it in answers], f"{place}/{key}")
            for key in first
        }
        return {key: part for key, part in parts.items() if part is not VARYING}
    if all(isinstance(it, list) and len(it) == len(first) for it in answers):
        items = [timeless(list(it), f"{place}/*") for it in zip(*answers, strict=True)]
        return VARYING if VARYING in items else items
    print("Changes with the date:", place.removeprefix("/"))
    return VARYING


def make(binary: Path, scratch: Path) -> Path:
    out = scratch / "out"
    out.mkdir()
    home = home_at(WRITTEN_AT, binary, scratch / "home")
    life = live(home)
    write_files(home, out)
    readings = [read_back(life, home_at(at, binary, scratch / at)) for at in READ_AT]
    answers = timeless(readings, "")
    known = {"password": PASSWORD, "people": life.people, "paths": life.paths}
    lines = [json.dumps([*answer], ensure_ascii=False) for answer in answers.items()]
    (out / "answers.jsonl").write_text("\n".join(lines) + "\n", "utf-8")
    (out / "keys.json").write_text(json.dumps(known, indent=2) + "\n")
    (out / "decision.json").write_text(json.dumps(answers["visitor: decisions/1"]))
    return out


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument(
        "--replace", action="store_true", help="for a version that is not released yet"
    )
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = FIXTURES / "releases" / Home(args.binary, Path(temporary)).version()
        refusal = f"{folder} exists; raise the version, or pass --replace if it is not released"
        require(args.replace or not folder.exists(), refusal)
        made = make(args.binary, Path(temporary))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(made, folder, copy_function=shutil.copyfile)
    print(f"Wrote {folder}")
