#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "corpus/settings.hpp"
#include "corpus/vocabulary.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// A stand-in for a corpus that has not been read, good only for estimates of memory.
struct CorpusGuess {
  Vocabulary vocabulary;
  std::vector<TargetSet> targets;
};

/// The verbs and nouns of English prose in files of this size.
CorpusGuess guess_corpus(std::span<const std::filesystem::path> files,
                         const CorpusSettings& settings);

}  // namespace pds
