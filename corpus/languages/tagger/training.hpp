#pragma once

#include <cstdint>
#include <span>

#include "base/runtime.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/readers/passage.hpp"

namespace pds {

struct TaggerTraining {
  int epochs = 20;
  std::uint64_t seed = 1;
};

/// Trains an averaged perceptron (Collins 2002) on sentences from `read_treebank`.
Tagger train_tagger(std::span<const Passage> sentences, const TaggerTraining& settings = {},
                    const Runtime& runtime = {});

}  // namespace pds
