#!/usr/bin/env python3
"""Makes the release archive of a binary that was built from this checkout, and its checksum.

It runs the binary, so that must be one for this machine. It prints the archive's path.
"""

import argparse
import hashlib
import platform
import shutil
import tarfile
import tempfile
from pathlib import Path

import notices
from notices import ROOT
from product import Home, app_files, require

COMPLETIONS = {
    "bash": "assize.bash",
    "elvish": "assize.elv",
    "fish": "assize.fish",
    "powershell": "_assize.ps1",
    "zsh": "_assize",
}


def web_notices(home: Home) -> str:
    with home.serving() as site:
        lack = "the binary has no web app. Install Node.js, unset ASSIZE_WEB_DIST, run `cargo clean --release -p assize`"
        require(app_files(site.visitor), f"{lack} and build again")
        return site.visitor.read("/licences.txt").decode()


def lay_out(home: Home, binary: Path, folder: Path) -> None:
    texts = {
        "licences/web-app.txt": web_notices(home),
        "licences/crates.txt": notices.of_crates(),
        "licences/report-fonts.txt": notices.of_report_fonts(),
    }
    for shell, name in COMPLETIONS.items():
        texts[f"completions/{name}"] = home.run("completions", shell)
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    home.run("man", "--out", str(folder / "man/man1"))
    shutil.copy(binary, folder / "assize")
    for name in ("README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for name in ("docs", "deploy/nginx"):
        shutil.copytree(ROOT / name, folder / name)


def for_anybody(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """Leaves out the packager's name and umask."""
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def package(binary: Path, out: Path, scratch: Path) -> Path:
    home = Home(binary, scratch / "home")
    name = f"assize-{home.version()}-{platform.machine()}-{platform.system().lower()}"
    lay_out(home, binary, scratch / name)
    draft = scratch / f"{name}.tar.gz"
    with tarfile.open(draft, "w:gz", compresslevel=6) as archive:
        archive.add(scratch / name, name, filter=for_anybody)
    digest = hashlib.sha256(draft.read_bytes()).hexdigest()
    out.mkdir(parents=True, exist_ok=True)
    shutil.move(draft, out / draft.name)
    (out / f"{draft.name}.sha256").write_text(f"{digest}  {draft.name}\n")
    return out / draft.name


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("out", type=Path, help="the folder to write to")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        print(package(args.binary, args.out, Path(temporary)))
