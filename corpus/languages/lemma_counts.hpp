#pragma once

#include <string_view>

#include "corpus/vocabulary.hpp"

namespace pds {

/// How often lemmas occur in some text, whatever their tags.
class LemmaCounts {
 public:
  /// Of no text.
  LemmaCounts() = default;
  /// Of its words before `end`.
  LemmaCounts(const Vocabulary& vocabulary, WordId end);
  /// From what scripts/count-words prints, compressed by zstd.
  explicit LemmaCounts(std::string_view packed);

  /// The share of all tokens, with `unseen` more occurrences of this lemma. 0 of no text.
  double share(std::string_view lemma, double unseen = 0) const;
  double tokens() const { return tokens_; }

 private:
  Vocabulary counts_;
  double tokens_ = 0;
};

}  // namespace pds
