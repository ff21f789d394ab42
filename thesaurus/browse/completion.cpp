#include <algorithm>

#include "base/text.hpp"
#include "thesaurus/browse/browsable.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

Completion BrowsableThesaurus::complete(std::string_view typed, std::size_t top) const {
  const ThesaurusIndex& index = stored_->index();
  const PrefixIndex& prefixes = prefixes_.get([&] { return PrefixIndex(index); });
  if (trim(typed).empty()) return {};
  // A final space stays, since it asks for terms.
  const std::string prefix = to_lower(to_nfc(trim(typed))) + (typed.ends_with(' ') ? " " : "");

  std::vector<WordId> words = find_readings(index, trim(typed), "");
  for (const WordId word : prefixes.starting_with(prefix, top)) {
    if (std::ranges::count(words, word) == 0) words.push_back(word);
  }
  Completion completion{.is_guess = words.empty()};
  if (completion.is_guess) words = prefixes.spelled_like(trim(prefix), top);
  words.resize(std::min(top, words.size()));
  for (const WordId word : words) completion.words.push_back(index.word(word));
  return completion;
}

}  // namespace pds
