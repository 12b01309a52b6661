#!/usr/bin/env python3
"""Checks the README and docs/ against the repository and a binary.

    scripts/check_manual.py PATH_TO_ASSIZE

Every relative link and anchor must lead somewhere, and the README must link every page. The binary must accept every
`assize` command, flag and TOML example. A command gets `--help` at its end, so it is parsed and never run.
"""

import os
import re
import shlex
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parent.parent
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
SPAN = re.compile(r"`([^`]+)`")
LINK = re.compile(r"\]\(([^)\s]+)\)")
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
ORIGIN = re.compile(r"(?<=://)[^/\s\"']+")
# At the start of a line, or after a pipe, a bracket or a variable's value.
CALL = re.compile(
    r"(?:^|[|(;&]|\$ )\s*(?:\w+=\S* +)*(?:(?:\S*/)?assize|cargo run --release --) (.*)",
    re.MULTILINE,
)
PLACEHOLDER = re.compile(r"[A-Z_,]*…?|\[.*\]…?|.*\|.*")


@dataclass
class Page:
    path: Path
    prose: str
    blocks: list[tuple[str, str]]

    @staticmethod
    def read(path: Path) -> "Page":
        text = path.read_text("utf-8")
        return Page(path, FENCE.sub("", text), FENCE.findall(text))

    def anchors(self) -> set[str]:
        titles = re.findall(r"^#+ (.*)", LINK.sub("", self.prose), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in titles}

    def links(self) -> Iterator[tuple[Path, str]]:
        for link in LINK.findall(SPAN.sub("", self.prose)):
            if ":" not in link:
                name, _, anchor = unquote(link).partition("#")
                yield (self.path.parent / name).resolve() if name else self.path, anchor

    def code(self, language: str) -> list[str]:
        return [text for kind, text in self.blocks if kind == language]


@dataclass
class Binary:
    path: Path
    home: Path
    # Examples get this in place of their hosts, so that none is ever named to the binary.
    stand_in: str

    def run(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [self.path, *(ORIGIN.sub(self.stand_in, word) for word in words)],
            env={"HOME": str(self.home), "PATH": os.defpath, "ASSIZE_OFFLINE": "1"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def refusal(self, *words: str) -> str:
        ended = self.run(*words)
        if ended.returncode == 0:
            return ""
        return " ".join(ended.stderr.split("\n\n")[0].split()) or "it failed"

    def flags(self, *command: str) -> dict[tuple[str, ...], set[str]]:
        """The flags of a command and of each one below it."""
        text = self.run(*command, "--help").stdout
        options = re.findall(r"^ {2,6}(?:-\w, )?(--[a-z-]+)", text, re.MULTILINE)
        found = {command: set(options)}
        listed = text.partition("Commands:\n")[2].partition("\n\n")[0]
        for name in re.findall(r"^  (?!help )(\S+)", listed, re.MULTILINE):
            found |= self.flags(*command, name)
        return found


def link_faults(page: Page) -> Iterator[str]:
    for target, anchor in page.links():
        if not target.exists():
            yield f"there is no {os.path.relpath(target, ROOT)}"
        elif anchor and anchor not in Page.read(target).anchors():
            yield f"{target.name} has no heading #{anchor}"


def command_faults(page: Page, binary: Binary) -> Iterator[str]:
    for call in CALL.findall("\n".join(page.code("sh")).replace("\\\n", " ")):
        lexer = shlex.shlex(call, posix=True, punctuation_chars=True)
        lexer.whitespace_split = True
        words: list[str] = []
        for word in lexer:
            if word[0] in lexer.punctuation_chars:
                break
            words.append(word)
        if refusal := binary.refusal(*words, "--help"):
            yield f"`assize {shlex.join(words)}`: {refusal}"


def mention_faults(page: Page, flags: dict[tuple[str, ...], set[str]]) -> Iterator[str]:
    """Commands and flags in running text, where placeholders stand for values."""
    # "The line `assize …`" quotes a file's format.
    for span in SPAN.findall(re.sub(r"\bline\s`assize [^`]*`", "", page.prose)):
        words = span.split()
        is_named = words[:1] == ["assize"]
        words = words[1:] if is_named else words
        command: tuple[str, ...] = ()
        while words and (*command, words[0]) in flags:
            command = (*command, words.pop(0))
        if not (is_named or command or span.startswith("--")):
            continue
        is_group = any(known and known[:-1] == command for known in flags)
        is_word = words and not (words[0][0] == "-" or PLACEHOLDER.fullmatch(words[0]))
        if is_named and is_group and is_word:
            yield f"`{span}`: there is no such command"
        below = [
            them for known, them in flags.items() if known[: len(command)] == command
        ]
        for flag in set(FLAG.findall(span)).difference(*below):
            yield f"`{span}`: there is no flag {flag}"


def setting_faults(page: Page, binary: Binary) -> Iterator[str]:
    file = binary.home / "example.toml"
    for example in page.code("toml"):
        file.write_text(ORIGIN.sub(binary.stand_in, example), "utf-8")
        if refusal := binary.refusal("--config", str(file), "models", "list"):
            yield f"the example that begins `{example.splitlines()[0]}`: {refusal}"


def faults(binary: Binary) -> Iterator[str]:
    readme = Page.read(ROOT / "README.md")
    pages = [Page.read(path) for path in sorted(ROOT.glob("docs/*.md"))]
    listed = {target for target, _ in readme.links()}
    for page in pages:
        if page.path not in listed:
            yield f"README.md: it does not link {page.path.name}"
    flags = binary.flags()
    for page in [readme, *pages]:
        for fault in (
            *link_faults(page),
            *command_faults(page, binary),
            *mention_faults(page, flags),
            *setting_faults(page, binary),
        ):
            yield f"{page.path.relative_to(ROOT)}: {fault}"


def main() -> None:
    if len(sys.argv) != 2 or not os.access(sys.argv[1], os.X_OK):
        sys.exit("usage: scripts/check_manual.py PATH_TO_ASSIZE")
    with (
        tempfile.TemporaryDirectory() as home,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        stand_in = f"127.0.0.1:{listener.getsockname()[1]}"
        found = list(faults(Binary(Path(sys.argv[1]).resolve(), Path(home), stand_in)))
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
