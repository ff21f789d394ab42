#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "base/runtime.hpp"
#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/languages/tagger/treebank.hpp"

namespace pds {

struct TaggerTraining {
  int epochs = 20;
  std::uint64_t seed = 1;
};

/// Trains an averaged perceptron (Collins 2002). The `listed` words join its lexicon.
/// `morphology` is null for English.
Tagger train_tagger(std::span<const TreebankSentence> sentences,
                    std::span<const AnnotatedWord> listed,
                    const std::shared_ptr<const Morphology>& morphology,
                    const TaggerTraining& settings = {}, const Runtime& runtime = {});

}  // namespace pds
