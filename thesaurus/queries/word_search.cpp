#include "thesaurus/queries/word_search.hpp"

#include <algorithm>

#include "thesaurus/queries/lookup.hpp"

namespace pds {

WordSearch::WordSearch(const StoredThesaurus& thesaurus, std::string_view word,
                       std::string_view pos)
    : index_(thesaurus.index()) {
  const ThesaurusIndex& index = index_;
  const std::vector<std::string> tokens = tokens_of(index, word, pos);
  for (const std::string& token : tokens) {
    const auto id = index.vocabulary().find(token);
    if (id && index.vocabulary().is_word(*id)) ids_.push_back(*id);
  }
  const bool has_sources = thesaurus.corpus().has_sources();
  const bool seeks_rare =
      has_sources && (ids_.empty() || index.manifest().facts.tokens <= kMostTokensToSearch);
  const RareWords rare = index.rare_words();
  std::string passed_over;
  for (const std::string& token : tokens) {
    const std::uint64_t count = rare.count(token);
    if (count > 0 && seeks_rare) {
      rare_tokens_.push_back(token);
      ids_.push_back(encode_token(index.vocabulary(), token));
    } else if (count > 0) {
      passed_over += fmt::format("{}{} ({})", passed_over.empty() ? "" : ", ", token, count);
    }
  }
  if (!passed_over.empty()) {
    const std::string message =
        fmt::format("not searched for, being under --min-count: {}; {}", passed_over,
                    has_sources ? "ask for such a reading by name, which takes longer"
                                : "build without --no-sources to find them");
    if (ids_.empty()) throw UnknownWord("{}", message);
    thesaurus.runtime().observer->warning(message);
  }
  if (ids_.empty()) require_readings(index, word, pos);  // Says why, with near spellings.
}

bool WordSearch::accepts(WordId id, const std::string& written) {
  if (index_.vocabulary().is_word(id)) return true;
  const auto [known, is_new] = forms_.try_emplace({id, written});
  if (is_new) {
    known->second =
        std::ranges::any_of(index_.preprocessor().readings(written), [&](const std::string& token) {
          return std::ranges::count(rare_tokens_, token) > 0 &&
                 split_token(token).pos == index_.vocabulary().pos(id);
        });
  }
  return known->second;
}

}  // namespace pds
