"""Fits the examiner's models, and writes them to `crates/literacy/data/models`.

    pip install numpy scipy safetensors huggingface_hub
    cargo build -p assize-literacy --example examine
    python scripts/fit_examiner.py SAMPLES [--dictionary /usr/share/dict/words]

Each is a logistic regression. The program itself gives the features, so that fitting and use cannot differ.

- Clickbait is fitted on four fifths of the headlines of Chakraborty et al. (2016; MIT) and on
  `examiner_examples/headlines.txt`. In English, only words that the dictionary has in lower case get a weight, so no
  name does.
- Absolutes are fitted on the neighbours of the marked words in `examiner_examples/absolutes.txt`.
- Scams are fitted on `examiner_examples/messages.txt`, and dangerous advice on `examiner_examples/advice.txt`. Some
  of the same headlines count as harmless texts, as do four fifths of the articles of Da San Martino et al. (2020) and
  of the training arguments of Jin et al. (2022).
- Loaded words are fitted on the input embeddings that DeBERTa has for `examiner_examples/words.txt`. What is written
  is the list of the dictionary's words that the regression takes for loaded.
"""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from examiner_data import arguments, clickbait, everyday, examples, run
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors import safe_open
from scipy import optimize, sparse, special  # type: ignore[import-untyped]

Array = NDArray[Any]

MODELS = Path(__file__).parent.parent / "crates/literacy/data/models"
ENCODER = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
REVISION = "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
HEADER = "# Written by scripts/fit_examiner.py.\n"
FOLDS = 10
# How many of the sample's headlines one of our own counts for.
EXAMPLE_WEIGHT = 10.0
# A word is listed as loaded from this probability.
LOADED = 0.85
# The program gives an alert from this one.
ALERT = 0.7
# Each model of an alert: its name, its examples, its features, and the heading of the harmful ones.
ALERTS = (
    ("scams", "messages", "message", "scam"),
    ("advice", "advice", "advice", "dangerous"),
)
LINK = "https://a.example/b"
# Of the headlines, one in so many is read as a harmless text.
HEADLINE_STEP = 3


def regress(matrix: Any, labels: Array, weights: Array, penalty: float) -> Array:
    """The weight of each column, and last the bias."""

    def loss(theta: Array) -> tuple[float, Array]:
        slopes, logits = theta[:-1], matrix @ theta[:-1] + theta[-1]
        errors = weights * (special.expit(logits) - labels)
        value = weights @ (np.logaddexp(0, logits) - labels * logits)
        gradient = np.append(matrix.T @ errors + penalty * slopes, errors.sum())
        return value + penalty * slopes @ slopes / 2, gradient

    start = np.zeros(matrix.shape[1] + 1)
    return np.asarray(optimize.minimize(loss, start, jac=True, method="L-BFGS-B").x)


def cross_validate(name: str, matrix: Any, labels: Array, penalty: float) -> None:
    folds, logits = np.arange(len(labels)) % FOLDS, np.zeros(len(labels))
    for fold in range(FOLDS):
        fit, test = folds != fold, folds == fold
        theta = regress(matrix[fit], labels[fit], np.ones(fit.sum()), penalty)
        logits[test] = matrix[test] @ theta[:-1] + theta[-1]
    for least in (0.5, ALERT):
        said = special.expit(logits) >= least
        found = f"{said[labels].sum()} of {labels.sum()} found"
        wrong = f"{said[~labels].sum()} of {(~labels).sum()} others too"
        print(f"{name}, cross-validated from {least}: {found}, {wrong}")


def fit_features(
    name: str,
    rows: list[list[str]],
    labels: Array,
    weights: Array,
    fewest: float,
    penalty: float = 0.2,
) -> None:
    """Fits and writes a model over the features whose rows weigh at least `fewest`."""
    counts: Counter[str] = Counter()
    for row, weight in zip(rows, weights, strict=True):
        counts.update(dict.fromkeys(row, weight))
    kept = sorted(feature for feature, count in counts.items() if count >= fewest)
    column = {feature: at for at, feature in enumerate(kept)}
    cells = [(at, column[f]) for at, row in enumerate(rows) for f in row if f in column]
    matrix = sparse.csr_matrix(
        (np.ones(len(cells)), tuple(zip(*cells, strict=True))), (len(rows), len(kept))
    )
    if (weights == 1).all():
        cross_validate(name, matrix, labels, penalty)
    theta = regress(matrix, labels, weights, penalty)
    pairs = zip([*kept, "<bias>"], theta, strict=True)
    lines = [f"{weight:.2f} {f}\n" for f, weight in pairs if abs(weight) >= 0.1]
    (MODELS / f"{name}.txt").write_text(HEADER + "".join(lines), encoding="utf-8")


def fit_clickbait(samples: Path, program: str, dictionary: set[str]) -> None:
    own = examples("headlines")
    sample = [(text, bait, 1.0) for text, bait in clickbait(samples, held_out=False)]
    english = sample + [(text, False, EXAMPLE_WEIGHT) for text in own["en plain"]]
    italian = [(t, k == "bait", 1.0) for k in ("bait", "plain") for t in own[f"it {k}"]]
    known = dictionary | {"^", "<number>", "i", "im", "ive", "youre", "youll", "youve"}
    parts = (("en", english, 8, 1.0), ("it", italian, 1, 0.2))
    for language, rows, fewest, penalty in parts:
        texts, labels, weights = zip(*rows, strict=True)
        features = [
            [f for f in row["headline"] if language == "it" or known >= set(f.split())]
            for row in run(program, texts, language, "--features")
        ]
        name = f"clickbait-{language}"
        fit_features(
            name, features, np.array(labels), np.array(weights), fewest, penalty
        )


def fit_absolutes(program: str) -> None:
    own = examples("absolutes")
    for language in ("en", "it"):
        sweeping, ordinary = own[f"{language} sweeping"], own[f"{language} ordinary"]
        read = run(program, sweeping + ordinary, language, "--features")
        labels = np.arange(len(read)) < len(sweeping)
        rows = [row["phrase"] for row in read]
        fit_features(f"absolutes-{language}", rows, labels, np.ones(len(rows)), 1)


def fit_alerts(samples: Path, program: str) -> None:
    headlines = [text for text, _ in clickbait(samples, held_out=False)]
    texts = headlines[::HEADLINE_STEP] + everyday(samples, held_out=False)
    harmless = run(program, texts, "en", "--features")
    for name, file, key, harmful in ALERTS:
        rows: list[list[str]] = []
        labels: list[bool] = []
        for heading, texts in examples(file).items():
            language, kind = heading.split()
            linked = [text.replace("LINK", LINK) for text in texts]
            read = run(program, linked, language, "--features")
            rows += [row[key] for row in read if row[key]]
            labels += [kind == harmful] * (len(rows) - len(labels))
        # A word that only the samples have, such as a name, gets no weight.
        known = {feature for row in rows for feature in row}
        rows += [sorted(known & set(row[key])) for row in harmless if row[key]]
        labels += [False] * (len(rows) - len(labels))
        fit_features(name, rows, np.array(labels), np.ones(len(rows)), 1, 0.5)


def fit_loaded_words(dictionary: set[str]) -> None:
    tokenizer = Path(hf_hub_download(ENCODER, "tokenizer.json", revision=REVISION))
    pieces = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
    with safe_open(
        hf_hub_download(ENCODER, "model.safetensors", revision=REVISION), "np"
    ) as tensors:
        table = tensors.get_tensor("deberta.embeddings.word_embeddings.weight")
    places = {
        piece[1:]: at
        for at, (piece, _) in enumerate(pieces)
        if piece.startswith("▁") and piece[1:] in dictionary
    }
    vectors = table[list(places.values())].astype(float)
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    own = {
        kind: set(" ".join(lines).split()) for kind, lines in examples("words").items()
    }
    words = np.array(list(places))
    loaded, plain = (np.isin(words, list(own[kind])) for kind in ("loaded", "plain"))
    matrix, labels, penalty = vectors[loaded | plain], loaded[loaded | plain], 0.1
    cross_validate("loaded-en", matrix, labels, penalty)
    theta = regress(matrix, labels, np.ones(len(labels)), penalty)
    likely = special.expit(vectors @ theta[:-1] + theta[-1]) >= LOADED
    listed = sorted((set(words[likely]) | own["loaded"]) - own["plain"])
    (MODELS / "loaded-en.txt").write_text(HEADER + "\n".join(listed) + "\n", "utf-8")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--dictionary", type=Path, default=Path("/usr/share/dict/words")
    )
    args = parser.parse_args()
    entries = args.dictionary.read_text(encoding="utf-8").split()
    dictionary = {w.replace("'", "") for w in entries if re.fullmatch("[a-z']+", w)}
    fit_absolutes(args.program)
    fit_alerts(args.samples, args.program)
    fit_loaded_words(dictionary)
    fit_clickbait(args.samples, args.program, dictionary)


if __name__ == "__main__":
    main()
