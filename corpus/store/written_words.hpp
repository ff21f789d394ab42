#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "corpus/preprocessor.hpp"
#include "corpus/store/sources.hpp"

namespace pds {

/// Finds the tokens of a stored corpus in their source sentences. Most sentences are stored without
/// the places of their words, and are split again. The rules for that may have changed since, so
/// the words are held to the tokens. For one thread.
class WrittenWords {
 public:
  /// Both are the corpus's. `vocabulary` must outlive this.
  WrittenWords(Preprocessor preprocessor, const Vocabulary& vocabulary)
      : preprocessor_(std::move(preprocessor)), vocabulary_(vocabulary) {}

  /// A view of `sentence.text` for each of `tokens`, which lack <s> and </s>. It is empty for a
  /// token that cannot be placed with certainty. Two may be the same, as for German "zum". Without
  /// tokens, all the words.
  std::vector<std::string_view> find(const SourceSentence& sentence,
                                     std::span<const WordId> tokens);

 private:
  bool may_be(std::string_view word, WordId token);

  Preprocessor preprocessor_;
  const Vocabulary& vocabulary_;
  /// The hashes of pairs such as "went" and "go/VERB" that have been found to fit.
  std::unordered_set<std::uint64_t> irregular_;
};

}  // namespace pds
