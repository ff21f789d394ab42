#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "corpus/languages/tagger/tagger.hpp"
#include "corpus/readers/passage.hpp"

namespace pds {

/// The sentences of CoNLL-U files. No sentence at all, or a word without a tag, is an error.
std::vector<Passage> read_treebank(std::span<const std::filesystem::path> files,
                                   const std::string& encoding = "UTF-8");

/// Agreement with a treebank. For a plain accuracy `proposed` equals `expected`.
struct Agreement {
  std::uint64_t right = 0;
  std::uint64_t proposed = 0;
  std::uint64_t expected = 0;

  void count(bool is_right) {
    right += is_right ? 1 : 0;
    ++proposed;
    ++expected;
  }
  /// The harmonic mean of precision and recall. `expected` must not be 0.
  double f1() const {
    return 2.0 * static_cast<double>(right) / static_cast<double>(proposed + expected);
  }
};

struct TreebankScores {
  // On the treebank's own tokens.
  Agreement tags;
  Agreement lemmas;  ///< Of its nouns and verbs, in lower case, from the tagger's tags.
  // On its text, a paragraph at a time. A token or sentence is right if both its ends are.
  Agreement tokens;
  Agreement sentences;
  Agreement tagged_tokens;  ///< The token and its tag are both right.
};

TreebankScores score_on_treebank(const Tagger& tagger, std::span<const Passage> sentences);

}  // namespace pds
