#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "corpus/settings.hpp"
#include "corpus/terms/finding.hpp"
#include "eval/evaluation.hpp"
#include "methods/registry.hpp"
#include "report/results/results.hpp"

namespace pds {

/// An experiment quotes no sentences, and keeps the tagger's own tags, as the paper does.
inline CorpusSettings experiment_corpus_defaults() {
  return {.keep_sources = false, .merge_names = false};
}

/// One method at one window and seed, ready to compute.
struct PlannedCell {
  CellId id;
  /// Its key in the file, which a sweep extends to `id.method`.
  std::string entry;
  ConfiguredMethod method;
};

/// An experiment file, checked.
struct Experiment {
  static constexpr std::size_t kMaxCells = 10'000;

  ExperimentDescription description;
  /// The files, folders and patterns of `corpus.inputs`, and the files that they stand for.
  std::vector<std::string> corpus_inputs;
  std::vector<std::filesystem::path> corpus_files;
  CorpusSettings corpus;
  TermChoice terms;
  EvaluationSettings evaluations;
  std::vector<PlannedCell> cells;
  /// Every file that it reads, but for itself and WordNet.
  std::vector<std::filesystem::path> inputs;
};

/// Reads the file that docs/experiments.md describes, with `assignments` ("a.b=value") applied.
Experiment read_experiment(const std::filesystem::path& file,
                           std::span<const std::string> assignments = {},
                           const Runtime& runtime = {});

/// The cells that `only` names, as "pds" or "pds:4", several perhaps joined by commas; all of them
/// if it is empty. A name that matches none is a UsageError.
std::vector<const PlannedCell*> select_cells(const Experiment& experiment,
                                             std::span<const std::string> only);

}  // namespace pds
