#include <algorithm>

#include "base/text.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/word_order.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {

Completion Thesaurus::complete(const CompleteOptions& options) const {
  const auto& [typed, top] = options;
  const ThesaurusIndex& index = stored_->index();
  const auto& prefixes = stored_->kept<PrefixIndex>([&] { return PrefixIndex(index); });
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

namespace queries {

Query complete() {
  const auto given = std::make_shared<CompleteOptions>();
  return {.name = "complete",
          .help = "List the entries that start with some letters, or else near spellings",
          .options = {{"text", &given->text, "TEXT", "The start of a word or term", kPositional},
                      top_option(given->top, "How many entries to show")},
          .gives = "words",
          .answer = [given](const Thesaurus& thesaurus) {
            const auto [words, is_guess] = thesaurus.complete(*given);
            return list_answer("words", words, {{"is_guess", is_guess}});
          }};
}

}  // namespace queries
}  // namespace pds
