#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "corpus/store/keyed_text.hpp"
#include "corpus/vocabulary.hpp"

namespace pds {

struct TokenCount {
  std::string_view token;
  std::uint64_t count;
};

/// The counts of the tokens that fell under `min_count`.
class RareWords {
 public:
  RareWords() = default;
  RareWords(std::span<const TokenCount> tokens, int threads);

  /// 0 for a token that was never seen, or is in the vocabulary. Takes well under a millisecond.
  std::uint64_t count(std::string_view token) const;
  /// Without their counts.
  Vocabulary all() const;

  /// As the sections "rare.*".
  void write(ContainerWriter& writer) const;
  static RareWords read(const Container& container);

 private:
  KeyedText counts_;
};

}  // namespace pds
