#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "corpus/preprocessor.hpp"

namespace pds {

/// A sentence as a corpus kept it before version 3.
struct OldSentence {
  /// The bytes that one token was made from.
  struct Place {
    std::uint32_t begin;
    std::uint32_t size;
    /// A word with a hyphen at a line end, which is three tokens unless the corpus joined it.
    bool broken = false;
  };

  /// From the rest of its record: the places, a space and the text. The places are "=" if they are
  /// the runs between spaces, or else ",size" for each, as ",gap:size" unless it starts one byte
  /// after the last, and with "-" at the end if it is broken. Nothing if the record is otherwise.
  static std::optional<OldSentence> parse(std::string_view record);

  std::string text;
  /// Empty where splitting `text` again gave the same tokens.
  std::vector<Place> places;
};

/// Finds the tokens of such a corpus in their sentences. Most sentences are stored without
/// the places of their words, and are split again. The rules for that may have changed since, so
/// the words are held to the tokens. For one thread.
class WrittenWords {
 public:
  /// Both are the corpus's. `vocabulary` must outlive this.
  WrittenWords(Preprocessor preprocessor, const Vocabulary& vocabulary)
      : preprocessor_(std::move(preprocessor)), vocabulary_(vocabulary) {}

  /// A view of `sentence.text` for each of `tokens`, which lack <s> and </s>. It is empty for a
  /// token that cannot be placed with certainty. Two may be the same, as for German "zum".
  std::vector<std::string_view> find(const OldSentence& sentence, std::span<const WordId> tokens);

 private:
  std::vector<std::string_view> split_again(const OldSentence& sentence) const;
  bool may_be(std::string_view word, WordId token);

  Preprocessor preprocessor_;
  const Vocabulary& vocabulary_;
  /// The hashes of pairs such as "went" and "go/VERB" that have been found to fit.
  std::unordered_set<std::uint64_t> irregular_;
};

}  // namespace pds
