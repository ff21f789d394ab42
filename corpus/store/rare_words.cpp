#include "corpus/store/rare_words.hpp"

#include "base/text.hpp"

namespace pds {

RareWords::RareWords(std::span<const TokenCount> tokens, int threads) {
  std::vector<KeyedText::Entry> entries;
  entries.reserve(tokens.size());
  for (const auto& [token, count] : tokens) entries.push_back({token, std::to_string(count)});
  counts_ = KeyedText(entries, threads);
}

std::uint64_t RareWords::count(std::string_view token) const {
  const auto values = counts_.find(token);
  return values.empty() ? 0 : parse_number<std::uint64_t>(values.front()).value_or(0);
}

Vocabulary RareWords::all() const {
  Vocabulary tokens;
  counts_.for_each_key([&](std::string_view token) { tokens.add(token); });
  return tokens;
}

void RareWords::write(ContainerWriter& writer) const {
  counts_.write(writer, "rare");
}

RareWords RareWords::read(const Container& container) {
  RareWords words;
  words.counts_ = KeyedText::read(container, "rare");
  return words;
}

}  // namespace pds
