#include "lm/ngram/batch_order.hpp"

#include <array>
#include <bit>
#include <numeric>

namespace pds {
namespace {

/// A radix sort, which is stable.
void sort_by_node(int node_bits, std::vector<TokenMatch>& matches, std::vector<TokenMatch>& spare) {
  constexpr int kDigitBits = 10;
  constexpr NodeId kDigits = 1 << kDigitBits;
  spare.resize(matches.size());
  for (int shift = 0; shift < node_bits; shift += kDigitBits) {
    const auto digit = [&](TokenMatch match) { return (match.node >> shift) % kDigits; };
    std::array<std::uint32_t, kDigits> places{};
    for (const TokenMatch match : matches) ++places[digit(match)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const TokenMatch match : matches) spare[places[digit(match)]++] = match;
    matches.swap(spare);
  }
}

}  // namespace

void sort_by_bigram(std::span<const WordId> words, std::size_t vocabulary_size,
                    std::vector<TokenMatch>& matches, std::vector<TokenMatch>& spare) {
  const auto word_bits = static_cast<int>(std::bit_width(vocabulary_size));
  matches.resize(words.size());
  for (std::uint32_t at = 0; at < words.size(); ++at) {
    matches[at] = {at, at + 1 < words.size() ? words[at + 1] : kSentenceStart};
  }
  // A stable sort by the next word, then by the word itself, gives the order of the bigrams.
  sort_by_node(word_bits, matches, spare);
  for (TokenMatch& match : matches) match.node = words[match.at];
  sort_by_node(word_bits, matches, spare);
}

}  // namespace pds
