#!/usr/bin/env python3
"""Checks that every crate, and every npm package that goes into the web app's build, has a licence in deny.toml.

It needs Python 3.11, and cargo-deny on the PATH or micromamba to fetch a prebuilt one with.
"""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CARGO_DENY = "cargo-deny=0.19.0"


def cargo_deny() -> str:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    prefix = cache / "assize-ci" / "cargo-deny"
    program = shutil.which("cargo-deny") or str(prefix / "bin" / "cargo-deny")
    if not Path(program).exists():
        if not shutil.which("micromamba"):
            sys.exit("licences: install cargo-deny, or micromamba to fetch it with")
        create = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(prefix)]
        subprocess.run(
            [*create, "--override-channels", "--channel", "conda-forge", CARGO_DENY],
            check=True,
        )
    return program


def is_allowed(expression: object, allowed: set[str]) -> bool:
    """Reads an SPDX expression. One with inner brackets is refused, so that a person reads it."""
    if not isinstance(expression, str):
        return False
    flat = expression.removeprefix("(").removesuffix(")")
    choices = (set(choice.split(" AND ")) for choice in flat.split(" OR "))
    return (
        "(" not in flat
        and ")" not in flat
        and any(choice <= allowed for choice in choices)
    )


def check_npm() -> bool:
    allowed = set(
        tomllib.loads((ROOT / "deny.toml").read_text("utf-8"))["licenses"]["allow"]
    )
    locked = json.loads((ROOT / "web" / "package-lock.json").read_text("utf-8"))[
        "packages"
    ]
    # The app is built with `npm ci --omit=dev`, so nothing else can get into the binary.
    shipped = {
        path: entry.get("license")
        for path, entry in locked.items()
        if path and not entry.get("dev")
    }
    refused = {
        path: licence
        for path, licence in shipped.items()
        if not is_allowed(licence, allowed)
    }
    for path, licence in refused.items():
        print(
            f"web/{path}: deny.toml does not allow its licence, {licence or 'which it does not name'}"
        )
    print(f"npm packages: {len(shipped)} checked, {len(refused)} refused")
    return not refused


def check_crates() -> bool:
    command = [cargo_deny(), "--locked", "check", "--hide-inclusion-graph", "licenses"]
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


if __name__ == "__main__":
    sys.exit(0 if all([check_npm(), check_crates()]) else 1)
