#!/usr/bin/env python3
"""Fits the network for opposites and confidence, and prints similarity/relations/weights.hpp.

The files are those that experiments/fit-relations.yaml writes. The first line names the features.
Each other line has three labels, where "-" is none: antonyms and not synonyms; a listed opposite;
a listed synonym. Files from methods that saw other text have more features, which are 0 for the
others.
"""

import argparse
import sys
import textwrap
from pathlib import Path

import numpy
from numpy.typing import NDArray

Floats = NDArray[numpy.float32]
Pair = frozenset[str]

HIDDEN_UNITS = 32
STEPS = 6000
BATCH = 512
# Labelled pairs are few beside the listed ones, so they get this share of each batch.
PAIRS_IN_BATCH = 160
DECAY = 0.6
DROPOUT = 0.1
# A feature is cut off where only so many pairs lie beyond.
OUTLIERS = 50

HEADER = """// Made by scripts/fit_relations.py.
#pragma once

#include <array>
#include <string_view>

namespace pds {{

using HiddenWeights = std::array<float, {units}>;
struct FeatureWeights {{
  std::string_view name;
  /// The range of the feature in the fit.
  float least;
  float most;
  HiddenWeights weights;
}};
struct OutputWeights {{
  float bias;
  HiddenWeights weights;
}};

// clang-format off
inline constexpr HiddenWeights kHiddenBiases =
{biases};
inline constexpr FeatureWeights kFeatureWeights[] = {{
{features}
}};
inline constexpr OutputWeights kOutputWeights[] = {{
{outputs}
}};
// clang-format on

}}  // namespace pds
"""


def read(path: Path, held_out: set[Pair], synonyms: dict[Pair, str]) -> tuple[Floats, Floats]:
    """The features, and the labels with NaN for none. `synonyms` overrule the third label."""
    rows, labels = [], []
    for line in path.read_text().splitlines()[1:]:
        given, _, a, b, features = line.split("\t")
        pair, marks = frozenset((a, b)), given.split()
        marks[2] = synonyms.get(pair, marks[2])
        if pair not in held_out and marks != ["-"] * 3:
            rows.append(features)
            labels.append([mark.replace("-", "nan") for mark in marks])
    return numpy.loadtxt(rows, "f", ndmin=2), numpy.array(labels, "f")


def fit(features: Floats, labels: Floats, chances: Floats) -> tuple[Floats, Floats]:
    """AdamW on the cross-entropy. Gives both layers, each with its biases as the first row."""
    random = numpy.random.default_rng(1)
    mean, deviation = features.mean(axis=0), numpy.maximum(features.std(axis=0), 0.15)
    inputs = numpy.pad((features - mean) / deviation, ((0, 0), (1, 0)), constant_values=1)
    is_pair = ~numpy.isnan(labels[:, 0])
    drawn = [
        random.choice(len(labels), (STEPS, count), p=chances * kind / (chances * kind).sum())
        for kind, count in ((is_pair, PAIRS_IN_BATCH), (~is_pair, BATCH - PAIRS_IN_BATCH))
    ]
    shapes = (inputs.shape[1], HIDDEN_UNITS), (HIDDEN_UNITS + 1, labels.shape[1])
    layers = [random.normal(0, 0.1, shape).astype("f") for shape in shapes]
    means, squares = ([numpy.zeros_like(layer) for layer in layers] for _ in range(2))
    for step, batch in enumerate(numpy.hstack(drawn), 1):
        x = inputs[batch]
        kept = (random.random((BATCH, HIDDEN_UNITS)) > DROPOUT) / (1 - DROPOUT)
        hidden = numpy.pad(
            numpy.maximum(x @ layers[0], 0) * kept, ((0, 0), (1, 0)), constant_values=1
        )
        error = numpy.nan_to_num(1 / (1 + numpy.exp(-hidden @ layers[1])) - labels[batch])
        back = (error @ layers[1][1:].T) * kept * (hidden[:, 1:] > 0)
        rate = 0.005 * (1 - step / STEPS)
        for i, gradient in enumerate((x.T @ back, hidden.T @ error)):
            means[i] += 0.1 * (gradient - means[i])
            squares[i] += 0.01 * (gradient**2 - squares[i])
            layers[i][1:] *= 1 - rate * DECAY
            layers[i] -= rate * means[i] / (numpy.sqrt(squares[i] / (1 - 0.99**step)) + 1e-6)
    layers[0][1:] /= deviation[:, None]
    layers[0][0] -= mean @ layers[0][1:]
    return layers[0], layers[1]


def join(sets: list[tuple[Floats, Floats]]) -> tuple[Floats, Floats, Floats]:
    """The features, the labels, and each row's chance of being drawn."""
    width = max(rows.shape[1] for rows, _ in sets)
    features = [numpy.pad(rows, ((0, 0), (0, width - rows.shape[1]))) for rows, _ in sets]
    # A large corpus counts for more than a small one, but not in proportion.
    chances = [numpy.full(len(rows), len(rows) ** -0.3) for rows, _ in sets]
    return numpy.vstack(features), numpy.vstack([one for _, one in sets]), numpy.hstack(chances)


def ranges_of(features: Floats) -> Floats:
    """The least and the most of each feature, without its outliers."""
    ends = [OUTLIERS, -OUTLIERS]
    return numpy.stack([numpy.partition(column, ends)[ends] for column in features.T], axis=1)


def interest(names: list[str], features: Floats) -> Floats:
    """Near pairs and like terms are few, and hold most synonyms, so they are drawn more often.

    That biases no probability, since it goes by features alone.
    """
    rank, common_word = (features[:, names.index(name)] for name in ("rank.max", "common_word"))
    weights: Floats = numpy.exp(-0.4 * rank) * (1 + 2 * common_word)
    return weights


def feature_names(paths: list[Path]) -> list[str]:
    """Those of the file that has the most. The others must have the first of them."""
    headers = {}
    for path in paths:
        with path.open() as file:
            headers[path] = file.readline().split()
    names = max(headers.values(), key=len)
    for path, own in headers.items():
        if own != names[: len(own)]:
            sys.exit(f"{path}: its features are not those of the other files; write them all again")
    return names


def header(names: list[str], ranges: Floats, first: Floats, second: Floats) -> str:
    """The text of weights.hpp."""

    def row(weights: Floats, start: str = "", end: str = "") -> str:
        numbers = ", ".join(f"{weight:.4g}" for weight in weights)
        return textwrap.fill(f"{start}{{{numbers}}}{end}", 100, subsequent_indent=" ")

    named = zip(names, *ranges, first[1:], strict=True)
    return HEADER.format(
        units=HIDDEN_UNITS,
        biases=row(first[0]),
        features="\n".join(
            row(weights, f'{{"{name}", {least:.4g}, {most:.4g}, ', "},")
            for name, least, most, weights in named
        ),
        outputs="\n".join(row(one[1:], f"{{{one[0]:.4g}, ", "},") for one in second.T),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument(
        "--without", nargs="+", type=Path, default=[], help="files of word pairs not to learn from"
    )
    parser.add_argument(
        "--synonyms", type=Path, required=True, help="pairs with 1 for synonyms or 0, after tabs"
    )
    arguments = parser.parse_args()
    labelled = [line.split("\t") for line in arguments.synonyms.read_text().splitlines()]
    synonyms = {frozenset(row[:2]): row[2] for row in labelled if not row[0].startswith("#")}
    held_out = {
        frozenset(line.split()[:2])
        for path in arguments.without
        for line in path.read_text().splitlines()
    }
    names = feature_names(arguments.files)
    features, labels, chances = join([read(path, held_out, synonyms) for path in arguments.files])
    ranges = ranges_of(features)
    is_listed = numpy.isnan(labels[:, 0])
    chances[is_listed] *= interest(names, features)[is_listed]
    sys.stdout.write(header(names, ranges, *fit(features.clip(*ranges), labels, chances)))


if __name__ == "__main__":
    main()
