#pragma once

#include <vector>

#include "experiments/runner/experiment.hpp"

namespace pds {

/// A stand-in for a corpus that has not been read, good only for estimates of memory.
struct CorpusGuess {
  Vocabulary vocabulary;
  std::vector<TargetSet> targets;
};

/// The verbs and nouns of English prose in files of this size.
CorpusGuess guess_corpus(const Experiment& experiment);

}  // namespace pds
