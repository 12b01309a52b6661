"""The licences and notices of the crates and fonts that are built into the binary."""

import json
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

from product import require

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"(?i)(^|/)((un)?licen[cs]e|copying|copyright|notice)")
# Tests are not built in, and nor are the tools of xz and the other choice of zstd, which are under the GPL.
UNUSED = re.compile(r"^(tests?|test_data|scripts)/|GPL|^zstd/COPYING|\.rs$")
# For a crate that carries no licence file: how the terms begin, and words that only their standard form has.
STANDARD = {
    "MIT": ("Permission is hereby granted", "The above copyright notice"),
    "Apache-2.0": ("Apache License", "END OF TERMS AND CONDITIONS"),
    "BSD-3-Clause": ("Redistribution and use", "the name of the copyright holder"),
    "MPL-2.0": ("Mozilla Public License Version 2.0", "Exhibit B"),
}
PREFACE = """The binary holds these Rust crates, unchanged. Each is published in source form under its name and version.
The list is that of a build with every feature. Rust's standard library is under MIT or Apache-2.0."""


def cargo(*args: str) -> str:
    command = [os.environ.get("CARGO", "cargo"), *args, "--locked", "--all-features"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def linked_crates() -> list[Any]:
    edges = ("--edges", "normal,no-proc-macro")
    tree = cargo("tree", "--package", "assize", *edges, "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo(
        "metadata", "--format-version", "1", "--filter-platform", "host-tuple"
    )
    return [
        crate
        for crate in json.loads(metadata)["packages"]
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked
    ]


def own_texts(crate: Any) -> list[str]:
    folder = Path(crate["manifest_path"]).parent
    names = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return [
        (folder / name).read_text("utf-8", "replace").strip()
        for name in names
        if NOTICE.search(name) and not UNUSED.search(name) and (folder / name).is_file()
    ]


def standard_texts(crate: Any, known: list[str]) -> list[str]:
    """The terms that a crate names, as another crate spells them out."""
    texts = []
    for licence in sorted(
        set(re.findall(r"[\w.-]+", crate["license"])) - {"AND", "OR"}
    ):
        start, mark = STANDARD.get(licence, ("", ""))
        found = [
            text[text.index(start) :]
            for text in known
            if start in text and mark in text
        ]
        require(start and found, f"no text of {licence} is at hand for {crate['name']}")
        texts.append(min(found, key=len))
    return texts


def of_crates() -> str:
    crates = [(crate, own_texts(crate)) for crate in linked_crates()]
    known = sorted({text for _, texts in crates for text in texts})
    # Texts that differ only in their spacing are given once.
    spelling: dict[str, str] = {}
    users = defaultdict(list)
    for crate, texts in crates:
        name = f"{crate['name']} {crate['version']}"
        entry = f"{name} ({crate['license'] or 'as below'}) {crate['repository'] or ''}"
        if not texts:
            authors = ", ".join(crate["authors"]) or f"the authors of {crate['name']}"
            entry += f"\n    Copyright {authors}"
        for text in texts or standard_texts(crate, known):
            users[spelling.setdefault(" ".join(text.split()), text)].append(entry)
    parts = [
        "\n".join([*dict.fromkeys(entries), "", text])
        for text, entries in users.items()
    ]
    return f"\n\n{'=' * 80}\n".join([PREFACE, *parts]) + "\n"


def of_report_fonts() -> str:
    licences = sorted((ROOT / "crates/export/fonts").glob("*-OFL.txt"))
    require(licences, "the fonts of reports have no licence files")
    return "\n".join(
        f"{'=' * 80}\n{path.name.removesuffix('-OFL.txt')}\n\n{path.read_text('utf-8')}"
        for path in licences
    )
