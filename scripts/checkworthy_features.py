"""What the check-worthiness model sees of a sentence, as in `crates/intake/src/worth/features.rs`."""

import math
import re
from functools import cache
from pathlib import Path

from score_checkworthy import Row

CRATES = Path(__file__).resolve().parent.parent / "crates"
MOST_WORDS = 200
TOPICS = ["health", "science", "finance", "politics", "law", "technology"]
# A word as `assize_text::words` cuts it, or a mark.
TOKEN = re.compile(
    r"""[^\W_]+ (?: (?: (?<=[0-9])[.,](?=[0-9]) | ['’](?=(?:s|t|d|m|re|ve|ll)(?![^\W_])) ) [^\W_]+ )*
        (?: (?<=[^\W\d_])['’](?=[^\W_]) )?
      | [$%?,"-]""",
    re.VERBOSE | re.IGNORECASE,
)


def sections(path: Path) -> dict[str, list[str]]:
    """The lines under each `[heading]`, without comments."""
    found: dict[str, list[str]] = {}
    heading = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            found.setdefault(heading, []).append(line)
    return found


CLASSES = {
    name: " ".join(lines).split()
    for name, lines in sections(CRATES / "intake/data/worth.txt").items()
}
KEPT = {
    *" ".join(sections(CRATES / "text/data/stop-en.txt")[""]).split(),
    *CLASSES["kept"],
}


@cache
def shape(word: str, is_name: bool) -> str:
    if len(word.encode()) == 4 and word.startswith(("19", "20")):
        return "Y"
    if word[0] in "0123456789" or word in CLASSES["numbers"]:
        return "N"
    if word in KEPT or "'" in word or not word[0].isalnum():
        return word
    if is_name:
        return "C"
    if word.endswith("ed") or word in CLASSES["past"]:
        return "D"
    return next(
        (end.upper() for end in ("ing", "ly", "est", "er", "s") if word.endswith(end)),
        "W",
    )


@cache
def fnv(data: bytes) -> int:
    value = 0x811C9DC5
    for byte in data:
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return value


def runs(group: str, items: list[str], longest: int) -> set[int]:
    spans = (
        (at, at + n) for n in range(1, longest + 1) for at in range(len(items) - n + 1)
    )
    return {
        fnv(f"{group}{' '.join(items[start:end])} ".encode()) for start, end in spans
    }


@cache
def letters(word: str) -> list[int]:
    data = f"<{word}>".encode()
    return [
        fnv(b"c" + data[at : at + n])
        for n in (3, 4, 5)
        for at in range(len(data) - n + 1)
    ]


def features(claim: Row) -> tuple[list[set[int]], list[float]]:
    """The hashes of its runs of words, of shapes and of letters; and its measures."""
    lower, shapes, count = ["^"], ["^"], 0
    for token in TOKEN.findall(claim["text"]):
        count += token[0].isalnum()
        if count > MOST_WORDS:
            break
        lower.append(token.lower().replace("’", "'"))
        shapes.append(shape(lower[-1], count > 1 and token[0].isupper()))
    spelling = {gram for word in lower[1:] for gram in letters(word)}
    lower.append(".")
    shapes.append(".")
    measures = [math.log1p(shapes.count(counted)) for counted in CLASSES["counted"]]
    measures += [math.log(len(shapes)), min(len(shapes), 9)]
    measures += [claim["nature"] == nature for nature in ("opinion", "prediction")]
    measures += [claim["topic"] == topic for topic in TOPICS]
    return [runs("w", lower, 2), runs("s", shapes, 3), spelling], measures
