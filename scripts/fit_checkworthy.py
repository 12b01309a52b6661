"""Fits the check-worthiness model, and writes `crates/intake/data/worth.bin`.

    pip install numpy scikit-learn onnxruntime 'tokenizers<1' huggingface_hub
    python scripts/fit_checkworthy.py SUITES --cache FOLDER [--assize PROGRAM]

It fits on ClaimBuster (Arslan et al., 2020; CC BY 4.0, unverified), without the fifth that
`score_checkworthy.py` holds out. So that claims outside politics count too, it adds claims of SciFact (Wadden et
al., 2020; CC BY 4.0) and Fool Me Twice (Eisenschlos et al., 2021; Apache-2.0), and `checkworthy_examples.txt`.

Four logistic regressions read the n-grams. Their out-of-fold scores, the measures and the embedding go into three
small networks: one judges political speech, one any text, and one says which of the two a sentence is like. The
judges' biases are moved so that 0.5 is the threshold with the best cross-validated F1. Three more networks do
without the embedding.

The file is little-endian: the number of n-grams (u32), their hashes in order (u32), and for each its rarity (u8)
and four weights (i8). Then, for each network, its inputs and units (u32), each unit's weights, bias and output
weight (f32), and the output's bias (f32).
"""

import argparse
import json
import struct
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime  # type: ignore[import-untyped]
from checkworthy_features import CRATES, features, sections
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from scipy import sparse  # type: ignore[import-untyped]
from score_checkworthy import Row, is_held_out, read_lines, rows_of, summary
from sklearn.linear_model import LogisticRegression  # type: ignore[import-untyped]
from sklearn.preprocessing import normalize  # type: ignore[import-untyped]
from tokenizers import Tokenizer  # type: ignore[import-untyped]

Array = NDArray[Any]

WEIGHTS = CRATES / "intake/data/worth.bin"
EMBEDDER = "Xenova/all-MiniLM-L6-v2"
LABELS = ["not_factual", "minor_fact", "checkworthy"]
FOLDS = 8
CLAIMS_A_SUITE = 400
EXAMPLE_WEIGHT = 3.0
# How many sentences must have a run of words, of shapes or of letters.
FEWEST = (3, 3, 4)
HEADS = 4
MEMBERS, UNITS, EPOCHS, BATCH, RATE, DECAY, DROPOUT = 4, 48, 12, 128, 2e-3, 0.05, 0.3


@dataclass
class Data:
    claims: list[Row]
    labels: Array
    weights: Array
    folds: Array
    debate: Array


def load(suites: Path, program: str, cache: Path) -> Data:
    debate = [
        row
        for row in rows_of(suites / "checkworthy/sentences.jsonl")
        if not is_held_out(row)
    ]
    rows = [(row["text"], row["label"], 1.0) for row in debate]
    for suite in ("science", "wiki"):
        claims = rows_of(suites / suite / "claims.jsonl")[:CLAIMS_A_SUITE]
        rows += [(row["claim"], "checkworthy", 1.0) for row in claims]
    for label, lines in sections(
        Path(__file__).with_name("checkworthy_examples.txt")
    ).items():
        rows += [(line, label, EXAMPLE_WEIGHT) for line in lines]
    texts, labels, weights = zip(*rows, strict=True)
    path = cache / "claims.json"
    read: dict[str, Row] = (
        json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    )
    if missing := [text for text in texts if text not in read]:
        read.update(zip(missing, read_lines(program, missing), strict=True))
        path.write_text(json.dumps(read), encoding="utf-8")
    places = np.arange(len(rows))
    numbers = np.array([LABELS.index(label) for label in labels])
    return Data(
        [read[text] for text in texts],
        numbers,
        np.array(weights),
        places % FOLDS,
        places < len(debate),
    )


def embed(claims: list[Row], cache: Path) -> Array:
    path = cache / "vectors.npz"
    known: dict[str, Array] = {}
    if path.exists():
        with np.load(path) as saved:
            known = dict(zip(saved["texts"].tolist(), saved["vectors"], strict=True))
    if missing := {claim["text"] for claim in claims} - known.keys():
        tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDER, "tokenizer.json"))
        tokenizer.enable_truncation(256)
        tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(
            hf_hub_download(EMBEDDER, "onnx/model.onnx"), options
        )
        for text in missing:
            ids = np.array([tokenizer.encode(text).ids])
            feed = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            known[text] = normalize(session.run(None, feed)[0].mean(axis=1))[0]
        np.savez(
            path, texts=np.array(list(known)), vectors=np.array(list(known.values()))
        )
    return np.array([known[claim["text"]] for claim in claims], dtype=np.float32)


def vocabulary(grams: list[list[set[int]]]) -> tuple[Array, Array]:
    """The hashes that occur often enough, in order, and the rarity of each."""
    counts: dict[int, int] = {}
    for group, fewest in enumerate(FEWEST):
        seen = Counter(gram for sentence in grams for gram in sentence[group])
        counts.update((gram, count) for gram, count in seen.items() if count >= fewest)
    hashes = sorted(counts)
    rarity = np.log(len(grams) / np.array([counts[gram] for gram in hashes])) + 1
    return np.array(hashes, dtype="<u4"), np.round(rarity * 16).astype(np.uint8)


def blocks(grams: list[list[set[int]]], hashes: Array, rarity: Array) -> list[Any]:
    """For each group of n-grams, a sparse matrix with rows of unit length."""
    matrices = []
    for group in range(len(FEWEST)):
        found = np.array(
            [gram for sentence in grams for gram in sentence[group]], dtype=np.uint32
        )
        rows = np.repeat(
            np.arange(len(grams)), [len(sentence[group]) for sentence in grams]
        )
        columns = np.minimum(np.searchsorted(hashes, found), len(hashes) - 1)
        known = hashes[columns] == found
        entries = (rarity[columns[known]].astype(float), (rows[known], columns[known]))
        matrices.append(
            normalize(sparse.csr_matrix(entries, shape=(len(grams), len(hashes))))
        )
    return matrices


def fit_heads(matrix: Any, data: Data, rows: Array) -> Array:
    """Each n-gram's weight for: worth checking in a debate, factual there, worth checking anywhere, no debate."""
    worthy, spoken = data.labels == 2, rows & data.debate
    tasks = [
        (worthy, spoken),
        (data.labels >= 1, spoken),
        (worthy, rows),
        (~data.debate, rows),
    ]
    model = LogisticRegression(solver="liblinear", dual=True, tol=0.1, random_state=0)
    fits = (
        model.fit(matrix[used], target[used], data.weights[used])
        for target, used in tasks
    )
    return np.array([fit.coef_[0].copy() for fit in fits]).T


def fit_member(
    inputs: Array, targets: Array, weights: Array, noisy: int, seed: int
) -> list[Array]:
    """One network, by AdamW, for two targets. Inputs from `noisy` on are dropped at random."""
    rng = np.random.default_rng(seed)
    shapes = [(inputs.shape[1], UNITS), (UNITS,), (UNITS, 2), (2,)]
    params = [rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
    means, squares = [p * 0 for p in params], [p * 0 for p in params]
    batches = [
        b
        for _ in range(EPOCHS)
        for b in np.array_split(rng.permutation(len(inputs)), len(inputs) // BATCH)
    ]
    for step, batch in enumerate(batches, 1):
        x = inputs[batch]
        x[:, noisy:] *= (
            rng.random(x[:, noisy:].shape, dtype=np.float32) > DROPOUT
        ) / np.float32(1 - DROPOUT)
        kept = (rng.random((len(x), UNITS), dtype=np.float32) > DROPOUT) / np.float32(
            1 - DROPOUT
        )
        hidden = np.maximum(x @ params[0] + params[1], 0) * kept
        error = (
            (sigmoid(hidden @ params[2] + params[3]) - targets[batch])
            * weights[batch, None]
            / len(x)
        )
        error = error.astype(np.float32)
        back = error @ params[2].T * (hidden > 0) * kept
        rate = RATE * (1 - step / len(batches))
        for at, gradient in enumerate(
            [x.T @ back, back.sum(0), hidden.T @ error, error.sum(0)]
        ):
            means[at] += 0.1 * (gradient - means[at])
            squares[at] += 0.01 * (gradient * gradient - squares[at])
            move = (
                means[at]
                / (1 - 0.9**step)
                / (np.sqrt(squares[at] / (1 - 0.99**step)) + 1e-8)
            )
            params[at] -= rate * (move + DECAY * params[at])
    return params


def sigmoid(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))


@dataclass
class Network:
    # For each unit: its weights, its bias, and its weight in the output.
    units: Array
    bias: float

    def logits(self, inputs: Array) -> Array:
        hidden = np.maximum(inputs @ self.units[:, :-2].T + self.units[:, -2], 0)
        return np.asarray(hidden @ self.units[:, -1] + self.bias)


def fit_network(
    inputs: Array, targets: Array, weights: Array, noisy: int, members: int
) -> Network:
    """The mean of several networks' logits for the first target. The second only helps them to learn."""
    mean, spread = inputs.mean(0), inputs.std(0) + 1e-6
    spread[noisy:] *= 2
    scaled = ((inputs - mean) / spread).astype(np.float32)
    units, bias = [], 0.0
    for seed in range(members):
        first, first_bias, second, second_bias = fit_member(
            scaled, targets, weights, noisy, seed
        )
        first = first / spread[:, None]
        units.append(
            np.column_stack(
                [first.T, first_bias - mean @ first, second[:, 0] / members]
            )
        )
        bias += second_bias[0] / members
    return Network(np.vstack(units).astype("<f4"), bias)


def fit_panel(
    inputs: Array, data: Data, rows: Array, noisy: int, members: int
) -> list[Network]:
    """The judge of political speech, the judge of any text, and the share of the second."""
    worth = np.column_stack([data.labels == 2, data.labels >= 1])
    domain = np.column_stack([~data.debate, data.labels == 2])
    tasks = [(worth, rows & data.debate, members), (worth, rows, 1), (domain, rows, 1)]
    return [
        fit_network(inputs[used], aim[used], data.weights[used], noisy, count)
        for aim, used, count in tasks
    ]


def mixed(logits: Array, claims: list[Row], threshold: float = 0) -> Array:
    """The scores, from a panel's logits. As in the program, no opinion is worth checking."""
    share = sigmoid(logits[2])
    scores = (1 - share) * sigmoid(logits[0] - threshold) + share * sigmoid(
        logits[1] - threshold
    )
    return np.asarray(
        np.minimum(
            scores, [0.49 if claim["nature"] == "opinion" else 1 for claim in claims]
        )
    )


def calibrated(name: str, inputs: Array, data: Data, noisy: int) -> list[Network]:
    """A panel fitted on every row, with the threshold that cross-validation chose."""
    logits = np.zeros((3, len(inputs)))
    for fold in range(4):
        test = data.folds % 4 == fold
        logits[:, test] = [
            network.logits(inputs[test])
            for network in fit_panel(inputs, data, ~test, noisy, 1)
        ]
    worthy = data.labels == 2

    def f1(threshold: float) -> float:
        chosen = (mixed(logits, data.claims, threshold) >= 0.5) & data.debate
        return float(
            2 * (chosen & worthy).sum() / (chosen.sum() + (worthy & data.debate).sum())
        )

    thresholds = np.arange(-2, 1, 0.05)
    smoothed = np.convolve(
        [f1(threshold) for threshold in thresholds], np.ones(9), "same"
    )
    threshold = thresholds[smoothed.argmax()]
    chosen = mixed(logits, data.claims, threshold) >= 0.5
    for part, rows in (("debates", data.debate), ("examples", data.weights > 1)):
        print(
            f"{name}, cross-validated, {part}:",
            summary(worthy[rows].tolist(), chosen[rows].tolist()),
            flush=True,
        )
    panel = fit_panel(inputs, data, data.folds >= 0, noisy, MEMBERS)
    for judge in panel[:2]:
        judge.bias -= threshold
    return panel


def fit(data: Data, vectors: Array) -> bytes:
    grams, measures = map(list, zip(*map(features, data.claims), strict=True))
    hashes, rarity = vocabulary(grams)
    matrices = blocks(grams, hashes, rarity)
    whole = sum(matrices[1:], matrices[0])
    heads = fit_heads(whole, data, data.folds >= 0)
    scale = 127 / np.abs(heads).max(axis=0)
    scores = np.zeros((len(grams), HEADS * len(matrices)))
    for fold in range(FOLDS):
        test = data.folds == fold
        others = fit_heads(whole, data, ~test) * scale
        scores[test] = np.hstack([matrix[test] @ others for matrix in matrices])
    inputs = np.hstack([np.array(measures), scores])
    rows = np.column_stack(
        [rarity, np.round(heads * scale).astype(np.int8).view(np.uint8)]
    )
    written = struct.pack("<I", len(hashes)) + hashes.tobytes() + rows.tobytes()
    for name, table in (
        ("words", inputs),
        ("words and vector", np.hstack([inputs, vectors])),
    ):
        for network in calibrated(name, table, data, inputs.shape[1]):
            written += struct.pack("<II", table.shape[1], len(network.units))
            written += network.units.tobytes() + struct.pack("<f", network.bias)
    return written


def predict(claims: list[Row], vectors: Array) -> list[Array]:
    """What the written file scores, by words and with the vectors."""
    with WEIGHTS.open("rb") as file:
        count = int(np.fromfile(file, "<u4", 1)[0])
        hashes, rows = (
            np.fromfile(file, "<u4", count),
            np.fromfile(file, np.uint8, (1 + HEADS) * count).reshape(count, -1),
        )
        networks = []
        for _ in range(6):
            width, units = np.fromfile(file, "<u4", 2).tolist()
            values = np.fromfile(file, "<f4", units * (width + 2) + 1)
            networks.append(Network(values[:-1].reshape(units, -1), values[-1]))
    grams, measures = map(list, zip(*map(features, claims), strict=True))
    heads = rows[:, 1:].astype(np.int8).astype(float)
    inputs = np.hstack(
        [
            np.array(measures),
            *(matrix @ heads for matrix in blocks(grams, hashes, rows[:, 0])),
        ]
    )
    panels = [(networks[:3], inputs), (networks[3:], np.hstack([inputs, vectors]))]
    return [
        mixed(np.array([network.logits(table) for network in panel]), claims)
        for panel, table in panels
    ]


def compare(path: Path, cache: Path) -> None:
    claims = [
        claim
        for claim in json.loads(path.read_text(encoding="utf-8"))
        if claim["language"] == "en"
    ]
    given = np.array([claim["checkworthiness"] for claim in claims])
    for name, scores in zip(
        ("words", "words and vector"),
        predict(claims, embed(claims, cache)),
        strict=True,
    ):
        print(
            f"{name}: the program's rounded scores differ by at most {np.abs(scores - given).max():.4f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", type=Path)
    parser.add_argument(
        "--cache",
        type=Path,
        required=True,
        help="a folder for the claims and their vectors",
    )
    parser.add_argument("--assize", default="target/release/assize")
    parser.add_argument(
        "--compare",
        type=Path,
        help="fit nothing, and check what score_checkworthy.py saved",
    )
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    if args.compare:
        compare(args.compare, args.cache)
    else:
        data = load(args.suites, args.assize, args.cache)
        WEIGHTS.write_bytes(fit(data, embed(data.claims, args.cache)))


if __name__ == "__main__":
    main()
