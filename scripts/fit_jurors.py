#!/usr/bin/env python3
"""Fits the local jurors' heads to what `assize eval --out` wrote, and prints cross-validated scores.

Usage: fit_jurors.py RESULTS.jsonl... [--out crates/seats/data/jurors.json]

Each file is one set of labelled claims, and the sets weigh the same. The signals do not depend on the heads, so one run
of `assize eval` serves any number of fits. Needs numpy and scipy.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Array = NDArray[np.float64]

LABELS = ["true", "false", "mixed", "unverifiable"]
# As in `Chances::verdict`.
REVERSAL, LEAST_CHANCE = 0.6, 0.5
# How hard weights are pulled to zero, and a model's own weights to those fitted on all models.
SHRINK, SHRINK_OWN = 0.3, 1.5
FOLDS = 5
# A ballot's share in the jury's, by the first word here that the model's name holds.
SHARES = {"large": 2.0, "small": 0.5, "": 1.0}

# For each finding, the signals that may count for it (+), against it (-) or either way (?). The signs keep a small
# sample from teaching nonsense, such as that support makes a claim false.
SIDE = "brief_{0}+ lean_{0}+ first_{0}+ second_{0}+ reread_{0}+ sum_{0}+ hearsay_{0}- debunked_{0}+ "
OTHER = "brief_{0}- lean_{0}- first_{0}- second_{0}- reread_{0}- debunked_{0}- "
COMMON = "always? relevance+ covered+ "
TERMS = [
    (
        SIDE.format("for") + OTHER.format("against") + COMMON + "figure_open- rumoured-"
    ).split(),
    (SIDE.format("against") + OTHER.format("for") + COMMON + "rumoured+").split(),
    [
        "always?",
        "second_for+",
        "first_for+",
        "first_against+",
        "debunked_against?",
        "relevance+",
    ],
]
BOUNDS = [
    {"+": (0, None), "-": (None, 0), "?": (None, None)}[term[-1]]
    for terms in TERMS
    for term in terms
]


@dataclass
class Ballots:
    """One row for each ballot."""

    features: Array  # ballot, finding, term
    open: Array  # the findings that an exhibit backs
    disputed: Array  # how much of true, and of false, a conflict takes
    label: NDArray[np.int64]
    claim: NDArray[np.int64]
    weight: Array
    model: NDArray[np.str_]


def read(paths: list[Path]) -> tuple[Ballots, list[tuple[str, int]]]:
    claims: list[tuple[str, int]] = []
    rows = []
    for path in paths:
        results = [
            json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()
        ]
        for result in results:
            label = LABELS.index(result["label"])
            for ballot in result.get("ballots", []):
                signals = ballot["signals"] | {"always": 1.0}
                features, at = np.zeros((4, len(BOUNDS))), 0
                for finding, terms in enumerate(TERMS):
                    features[finding, at : at + len(terms)] = [
                        signals.get(term[:-1], 0.0) for term in terms
                    ]
                    at += len(terms)
                supported, refuted = (
                    signals["first_for"] > 0,
                    signals["first_against"] > 0,
                )
                open_ = [supported, refuted, supported and refuted, True]
                weight = 150 / len(results) / len(result["ballots"])
                disputed = [
                    signals["both"] * (1 - signals.get(f"debunked_{side}", 0))
                    for side in ("for", "against")
                ]
                rows.append(
                    (
                        features,
                        open_,
                        disputed,
                        label,
                        len(claims),
                        weight,
                        ballot["model"],
                    )
                )
            claims.append((path.name, label))
    return Ballots(*map(np.array, zip(*rows))), claims


def chances(ballots: Ballots, weights: Array) -> Array:
    odds = np.exp(ballots.features @ weights) * ballots.open
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def after_conflict(ballots: Ballots, given: Array) -> Array:
    """As in `Head::chances`: what credible origins dispute is neither true nor false."""
    moved = given[:, :2] * ballots.disputed
    return np.asarray(
        given + np.column_stack([-moved, moved.sum(axis=1), np.zeros(len(given))])
    )


def fit(
    ballots: Ballots, chosen: NDArray[np.bool_], prior: Array, shrink: float
) -> Array:
    # Where no exhibit backs the label, the right call from this evidence is that it settles nothing.
    backed = ballots.open[np.arange(len(ballots.label)), ballots.label]
    wanted = np.eye(4)[np.where(backed, ballots.label, 3)]
    weight = ballots.weight * chosen
    pull = shrink * np.array(
        [0.05 if term == "always?" else 1.0 for terms in TERMS for term in terms]
    )

    def loss(weights: Array) -> tuple[float, Array]:
        given, away = chances(ballots, weights), weights - prior
        misfit = -(weight * np.log((given * wanted).sum(axis=1))).sum()
        slope = np.einsum("b,bf,bft->t", weight, given - wanted, ballots.features)
        return misfit + (pull * away) @ away / 2, slope + pull * away

    return np.asarray(
        minimize(loss, prior, jac=True, bounds=BOUNDS, method="L-BFGS-B").x
    )


def heads(ballots: Ballots, chosen: NDArray[np.bool_]) -> dict[str, Array]:
    shared = fit(ballots, chosen, np.zeros(len(BOUNDS)), SHRINK)
    own = {
        str(model): fit(ballots, chosen & (ballots.model == model), shared, SHRINK_OWN)
        for model in set(ballots.model)
    }
    return {"any": shared} | dict(sorted(own.items()))


def share(model: str) -> float:
    return next(value for word, value in SHARES.items() if word in model)


def cross_validate(ballots: Ballots, claims: list[tuple[str, int]]) -> None:
    pooled = np.tile([0, 0, 0, 1e-9], (len(claims), 1))
    for fold in range(FOLDS):
        held_out = ballots.claim % FOLDS == fold
        for model, weights in heads(ballots, ~held_out).items():
            own = held_out & (ballots.model == model)
            np.add.at(
                pooled,
                ballots.claim[own],
                share(model) * after_conflict(ballots, chances(ballots, weights))[own],
            )
    pooled /= pooled.sum(axis=1, keepdims=True)
    worth = pooled - REVERSAL * pooled[:, [1, 0, 2, 3]] * [1, 1, 0, 0]
    worth[:, :2][pooled[:, :2] < LEAST_CHANCE] = -np.inf
    called = worth.argmax(axis=1)
    names, labels = (np.array(column) for column in zip(*claims))
    right, confidence = called == labels, pooled[np.arange(len(called)), called]
    for name in dict.fromkeys(names):
        own = names == name
        sure = own & (called < 2) & (confidence >= 0.8)
        print(
            f"{name}: accuracy {right[own].mean():.3f}, reversed {(called + labels == 1)[own].mean():.3f},",
            f"sure {sure.sum() / own.sum():.2f} of which right {right[sure].sum() / max(sure.sum(), 1):.2f}",
        )


def written(model: str, weights: Array) -> dict[str, object]:
    values = iter(weights.round(3).tolist())
    findings = [
        {term[:-1]: value for term, value in zip(terms, values) if value}
        for terms in TERMS
    ]
    return {"weight": share(model), "findings": findings}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+")
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    ballots, claims = read(args.results)
    cross_validate(ballots, claims)
    if args.out:
        fitted = heads(ballots, np.ones(len(ballots.label), dtype=bool))
        lines = [
            f"{json.dumps(model)}: {json.dumps(written(model, weights))}"
            for model, weights in fitted.items()
        ]
        args.out.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
