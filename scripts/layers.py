#!/usr/bin/env python3
"""Checks that dependencies point one way. It needs Python 3.11.

The crates' manifests are held to the layers and the rules in docs/architecture.md. In web/src, no two files and no two
top folders may import each other, by however long a way.
"""

import re
import sys
import tomllib
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROW = re.compile(r"^\|([^|]*)\| `(\w+)` \|", re.MULTILINE)
IMPORT = re.compile(r'(?:from |import\(?\s*)"(\.[^"]+)"')
# The libraries that only one crate may use.
DOORS = {"reqwest": "net", "sqlx": "store"}
# What the first layer, whose rules are pure, may not use.
IMPURE = {"fastrand", "futures", "getrandom", "rand", "tempfile", "tokio", "uuid"}


def layers() -> dict[str, int]:
    """Each crate's layer, counted from the lowest."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    table = page[page.index("| Layer | Crate |") :].split("\n\n")[0]
    found, layer = {}, -1
    for name, crate in ROW.findall(table):
        layer += bool(name.strip())
        found[crate] = layer
    return found


def dependencies(manifest: Path) -> set[str]:
    """Those of the product on any platform, and not those of its tests."""
    package = tomllib.loads(manifest.read_text(encoding="utf-8"))
    tables = [package, *package.get("target", {}).values()]
    return {name for table in tables for name in table.get("dependencies", {})}


def crate_faults() -> Iterator[str]:
    layer = layers()
    crates = {path.parent.name: path for path in ROOT.glob("crates/*/Cargo.toml")}
    for crate in sorted(crates.keys() ^ layer.keys()):
        yield f"{crate} must be both in crates/ and in the table of layers"
    for crate in sorted(crates.keys() & layer.keys()):
        for name in sorted(dependencies(crates[crate])):
            if name.startswith("assize-") and layer.get(name[7:], 0) > layer[crate]:
                yield f"{crate} depends on {name}, which is in a higher layer"
            if DOORS.get(name, crate) != crate:
                yield f"{crate} depends on {name}, which belongs to {DOORS[name]}"
            if layer[crate] == 0 and name in IMPURE:
                yield f"{crate} holds pure rules, so it cannot depend on {name}"


def web_faults() -> Iterator[str]:
    source = ROOT / "web" / "src"
    files: dict[str, set[str]] = {}
    folders: dict[str, set[str]] = {}
    for path in source.rglob("*.ts*"):
        if ".test." in path.name:
            continue
        own = path.relative_to(source).with_suffix("")
        for name in IMPORT.findall(path.read_text(encoding="utf-8")):
            target = (path.parent / name).resolve()
            if not target.is_relative_to(source):
                continue
            other = target.relative_to(source) / ("index" if target.is_dir() else "")
            files.setdefault(str(own), set()).add(str(other))
            if other.parts[0] != own.parts[0]:
                folders.setdefault(own.parts[0], set()).add(other.parts[0])
    for graph in (files, folders):
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield "in web/src, " + " imports ".join(reversed(error.args[1]))


if __name__ == "__main__":
    faults = [*crate_faults(), *web_faults()]
    sys.exit("\n".join(f"layers: {fault}" for fault in faults) or None)
