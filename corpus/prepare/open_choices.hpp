#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/broken_words.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/vocabulary.hpp"

// Some tokens can be chosen only once the whole corpus has been counted. Until then a provisional
// token holds the alternatives, separated by tabs or line ends, which no real token has.
namespace pds {

/// Stands for one of `tokens`, which differ in their lemma and come likeliest first. With
/// `merge_names`, a NOUN or PROPN keeps its spelling until then, which may change its tag.
std::string open_word(std::string_view form, std::span<const std::string> tokens, bool merge_names);
/// Stands for the token that Language::tokens_in_corpus will give.
std::string open_form(const TaggedForm& word);
/// Stands for a BrokenWord with this key: as one word, or as the words that it is with its break.
std::string open_hyphen(std::string_view key, Presumed presumed, WordId joined,
                        std::span<const WordId> apart);
/// If a provisional token is such a one, gives the words in it their ids among `new_ids`.
void renumber_open_hyphen(std::string& token, std::span<const WordId> new_ids);

struct SettledTokens {
  Vocabulary vocabulary;    ///< With counts, some of which may be 0.
  std::vector<WordId> ids;  ///< In it, by provisional id; but not for the keys of `expansions`.
  /// The provisional ids that become several words, and the provisional ids of those.
  std::map<WordId, std::vector<WordId>> expansions;
};

/// Makes the choices, in ways that do not depend on the order of the ids. What a query could not
/// work out alone is added to `forms`, as "form\ttoken".
SettledTokens settle_choices(const Vocabulary& provisional, std::span<const std::uint32_t> counts,
                             const Language& language, bool merge_names, Vocabulary& forms,
                             const Runtime& runtime);

}  // namespace pds
