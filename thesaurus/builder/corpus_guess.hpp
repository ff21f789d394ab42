#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include "corpus/corpus.hpp"
#include "corpus/settings.hpp"
#include "corpus/terms/finding.hpp"
#include "similarity/similarity.hpp"

namespace pds {

/// A stand-in for a corpus that has not been read, good only for estimates of memory. It is English
/// prose of the files' size, unless they are a stored corpus, whose vocabulary is at hand.
struct CorpusGuess {
  CorpusGuess(std::span<const std::filesystem::path> files, const CorpusSettings& settings);

  /// As many as prose has.
  std::vector<TargetSet> verbs_and_nouns() const;
  /// The worst case, as in untagged text: every word is compared with every other.
  std::vector<TargetSet> all_words() const;
  /// Tells the memory budget of the work that follows the corpus: finding its `terms`, and stages
  /// that take `bytes` at the least. An earlier refusal then names an amount for those too.
  void expect(const TermChoice& terms, std::uint64_t bytes) const;

  std::uint64_t min_count = 0;
  /// It has no tokens.
  Corpus corpus;
};

}  // namespace pds
