#!/usr/bin/env python3
"""Tries an installed binary or a release archive from a temporary folder, offline: verdicts, reports and the web app.

It needs the local models in your cache, where `assize models fetch` puts them.
"""

import argparse
import hashlib
import subprocess
import tempfile
from pathlib import Path

from product import Home, app_files, require

EVIDENCE = "The Harlow Bridge is made of steel. It crosses the river Tane at Westmere."
VERDICTS = {
    "The Harlow Bridge is made of steel.": "true",
    "The Harlow Bridge is not made of steel.": "false",
}
CONTENTS = {
    "README.md": "# Assize",
    "LICENSE": "MIT",
    "docs/installing.md": "# Installing",
    "deploy/nginx/site.conf": "proxy_pass",
    "completions/assize.bash": "complete",
    "completions/_assize": "#compdef assize",
    "man/man1/assize-check.1": ".TH",
    "licences/crates.txt": "tantivy",
    "licences/web-app.txt": "SIL OPEN FONT LICENSE",
    "licences/report-fonts.txt": "SIL OPEN FONT LICENSE",
}


def unpack(archive: Path, scratch: Path) -> Path:
    stated = archive.with_name(f"{archive.name}.sha256")
    require(stated.is_file(), f"{stated} is missing")
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    require(stated.read_text().split() == [digest, archive.name], "wrong checksum")
    subprocess.run(["tar", "-xzf", archive, "-C", scratch], check=True)
    [folder] = scratch.iterdir()
    for name, words in CONTENTS.items():
        file = folder / name
        require(file.is_file(), f"the archive has no {name}")
        require(words in file.read_text("utf-8"), f"{name} does not say `{words}`")
    print("ok: the archive matches its checksum, and is complete")
    return folder / "assize"


def try_commands(home: Home) -> None:
    home.write("bridge.txt", EVIDENCE)
    options = ("--depth", "quick", "--evidence", "bridge.txt", "--save", "case.json")
    for text, verdict in VERDICTS.items():
        [claim] = home.json("check", text, *options)["claims"]
        require(claim["verdict"] == verdict, f"`{text}` is {claim['verdict']}")
        quotes = [exhibit["quote"] for exhibit in claim["exhibits"]]
        require(quotes and all(it in EVIDENCE for it in quotes), f"it quotes {quotes}")
    print("ok: `check` finds one claim true and one false, and quotes the evidence")
    require(home.json("audit", "case.json")["intact"], "the case file is not intact")
    home.run("report", "case.json", "--out", "case.pdf")
    require((home.folder / "case.pdf").read_bytes().startswith(b"%PDF"), "no PDF")
    print("ok: the case file passes `audit`, and `report` makes a PDF of it")


def try_serving(home: Home) -> None:
    with home.serving() as site:
        visitor = site.visitor
        files = app_files(visitor)
        require(any(name.endswith(".js") for name in files), "there is no web app")
        for name in [*files, "/manifest.webmanifest", "/icon.svg"]:
            require(visitor.read(name), f"{name} is empty")
        print("ok: `serve` gives the web app")
        text, verdict = next(iter(VERDICTS.items()))
        request = {"input": text, "depth": "quick", "evidence": [{"text": EVIDENCE}]}
        case = visitor.start(request)
        require(b'"closed"' in visitor.read(f"{case}/events"), "the stream broke off")
        [claim] = visitor.when(case, "finished")["report"]["claims"]
        require(claim["verdict"] == verdict, f"`{text}` is {claim['verdict']}")
    print("ok: it streams a case to its verdict, and stops on SIGTERM")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a binary, or an archive (.tar.gz)")
    given = parser.parse_args().file
    require(given.is_file(), f"{given} is not a file")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        binary = unpack(given, scratch) if given.name.endswith(".tar.gz") else given
        user = Home(binary, scratch / "home")
        try_commands(user)
        try_serving(user)
