#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lm/ngram/trie_level.hpp"

namespace pds {

/// A stored n-gram that ends on the token `at` of a batch.
struct TokenMatch {
  std::uint32_t at;
  NodeId node;
};

/// Sets `matches` to the unigram of every token, sorted by that word and the next. Look-ups in this
/// order read each level of a trie from start to end. `spare` is scratch space.
void sort_by_bigram(std::span<const WordId> words, std::size_t vocabulary_size,
                    std::vector<TokenMatch>& matches, std::vector<TokenMatch>& spare);

}  // namespace pds
