"""Times an entailment model in PyTorch and in Assize, turn about, and compares their answers.

It needs conda-forge's pytorch-cpu (with MKL), transformers, sentencepiece and psutil:

    cargo build -p assize-infer --example serve
    python scripts/bench_entailment.py SUITES/science SUITES/wiki --pairs 1000

A suite is a folder with claims.jsonl and library.jsonl. Each claim is paired with the
library's closest sentence. For a fixed length, the text that follows that sentence is added
and cut, so that PyTorch has no padding to compute. Both sides tokenize while they are timed.
"""

import argparse
import itertools
import json
import math
import re
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil
import torch
import transformers

Pair = tuple[str, str]
Reading = list[float]

ROOT = Path(__file__).resolve().parent.parent
LABELS = ("entailment", "neutral", "contradiction")


def read(path: Path) -> list[dict[str, Any]]:
    """The rows of a JSON Lines file."""
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def matches(suite: Path, skip: int) -> Iterator[tuple[list[str], str]]:
    """Each claim, after its closest sentence and the sentences that follow that one."""
    sentences = [
        sentence
        for document in read(suite / "library.jsonl")
        for sentence in re.split(r"\n\n|(?<=[.!?])\s+(?=[A-Z])", document["text"])
    ]

    def terms(text: str) -> list[str]:
        return sorted({word[:6] for word in re.findall(r"\w+", text.lower())})

    places = defaultdict(list)
    for number, sentence in enumerate(sentences):
        for term in terms(sentence):
            places[term].append(number)
    for row in read(suite / "claims.jsonl")[skip:]:
        scores: Counter[int] = Counter()
        for found in (places[term] for term in terms(row["claim"]) if term in places):
            weight = round(100 * math.log(len(sentences) / len(found)))
            scores.update(dict.fromkeys(found, weight))
        for best, _ in scores.most_common(1):
            yield sentences[best : best + 40], row["claim"]


def make_pairs(options: argparse.Namespace, tokenizer: Any, tokens: int) -> list[Pair]:
    """Pairs from each suite in turn, of a given length or, with zero, as they come."""

    def pairs(suite: Path) -> Iterator[Pair]:
        for sentences, claim in matches(suite, options.skip):
            if not tokens:
                yield sentences[0], claim
                continue
            text = " ".join(sentences)
            room = tokens - len(tokenizer("x", claim).input_ids) + 1
            spans = tokenizer(
                text,
                add_special_tokens=False,
                return_offsets_mapping=True,
                verbose=False,
            )
            if 0 < room <= len(spans.offset_mapping):
                premise = text[: spans.offset_mapping[room - 1][1]]
                if len(tokenizer(premise, claim).input_ids) == tokens:
                    yield premise, claim

    turns = itertools.zip_longest(*map(pairs, options.suites))
    mixed = (pair for turn in turns for pair in turn if pair)
    return list(itertools.islice(mixed, options.pairs))


@dataclass
class Side:
    """One implementation, with what it has answered and the time that it took."""

    entail: Callable[[list[Pair]], list[Reading]]
    process: psutil.Process
    readings: list[Reading] = field(default_factory=list)
    wall: float = 0.0
    cpu: float = 0.0

    def run(self, pairs: list[Pair]) -> None:
        """Answers one call, timed."""
        wall, cpu = time.perf_counter(), sum(self.process.cpu_times()[:2])
        self.readings += self.entail(pairs)
        self.wall += time.perf_counter() - wall
        self.cpu += sum(self.process.cpu_times()[:2]) - cpu
        # Idle threads spin for a while, which must not slow the other side.
        time.sleep(0.25)


def pytorch(model: str, tokenizer: Any) -> Callable[[list[Pair]], list[Reading]]:
    """The model in single precision, as transformers runs it."""
    kind = transformers.AutoModelForSequenceClassification
    network = kind.from_pretrained(model).float().eval()
    order = [network.config.label2id[label] for label in LABELS]

    def entail(pairs: list[Pair]) -> list[Reading]:
        texts = map(list, zip(*pairs, strict=True))
        batch = tokenizer(
            *texts,
            padding=True,
            truncation="only_first",
            max_length=512,
            return_tensors="pt",
        )
        with torch.inference_mode():
            readings: list[Reading] = (
                network(**batch).logits.softmax(-1)[:, order].tolist()
            )
        return readings

    return entail


def assize(
    model: str, server: subprocess.Popen[str]
) -> Callable[[list[Pair]], list[Reading]]:
    """The model behind the example `serve`."""

    def entail(pairs: list[Pair]) -> list[Reading]:
        request = {"job": "entail", "model": model, "pairs": pairs}
        print(json.dumps(request), file=server.stdin, flush=True)
        reply = json.loads(
            next(server.stdout or iter([]), '{"error": "The server has stopped."}')
        )
        readings: list[Reading] = reply.get("results") or sys.exit(reply["error"])
        return readings

    return entail


def report(title: str, theirs: Side, ours: Side) -> None:
    """Prints speeds, their ratios, and how far the answers agree."""
    expected, found = torch.tensor(theirs.readings), torch.tensor(ours.readings)
    count, same = len(found), int((expected.argmax(1) == found.argmax(1)).sum())
    errors = (expected - found).abs().amax(1)
    print(f"{title}: {count} pairs")
    for clock, slow, fast in [
        ("wall", theirs.wall, ours.wall),
        ("CPU", theirs.cpu, ours.cpu),
    ]:
        speeds = f"PyTorch {count / slow:.2f}, Assize {count / fast:.2f}"
        print(f"  pairs a second of {clock} time: {speeds}, ratio {slow / fast:.2f}")
    print(f"  same label: {same} ({same / count:.1%})")
    spread = f"mean {errors.mean():.4f}, 99th percentile {errors.quantile(0.99):.4f}, most {errors.max():.4f}"
    print(f"  error of a pair's worst probability: {spread}", flush=True)


def main() -> None:
    """Runs the comparison at each length."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("suites", nargs="+", type=Path)
    parser.add_argument(
        "--model", default="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    )
    parser.add_argument(
        "--pairs", type=int, default=200, help="how many, at each length"
    )
    parser.add_argument(
        "--tokens",
        type=int,
        nargs="+",
        default=[64, 128],
        help="0 for single sentences",
    )
    parser.add_argument("--batch", type=int, default=8, help="pairs in a call")
    parser.add_argument(
        "--skip", type=int, default=200, help="claims to pass over in each suite"
    )
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    parser.add_argument("--precision", choices=["int8", "f32"], default="int8")
    parser.add_argument(
        "--serve", type=Path, default=ROOT / "target/debug/examples/serve"
    )
    options = parser.parse_args()

    torch.set_num_threads(options.threads)
    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    command = [
        options.serve,
        json.dumps({"precision": options.precision, "threads": options.threads}),
    ]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        runners = [
            (pytorch(options.model, tokenizer), psutil.Process()),
            (assize(options.model, server), psutil.Process(server.pid)),
        ]
        for tokens in options.tokens:
            pairs = make_pairs(options, tokenizer, tokens) or sys.exit(
                f"No pair has {tokens} tokens."
            )
            sides = [Side(*runner) for runner in runners]
            for side in sides:
                side.entail(pairs[: options.batch])
            for start, side in itertools.product(
                range(0, len(pairs), options.batch), sides
            ):
                side.run(pairs[start : start + options.batch])
            report(f"{tokens} tokens" if tokens else "Single sentences", *sides)


if __name__ == "__main__":
    main()
