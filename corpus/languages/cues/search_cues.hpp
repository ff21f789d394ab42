#pragma once

#include <string_view>

namespace pds {

/// The words of a language for which a search engine needs no synonyms, where no tag tells that.
/// Each is a lemma or a form in lower case. `code` may have a region.
bool is_listed_function_word(std::string_view code, std::string_view word);
bool is_listed_number_or_date(std::string_view code, std::string_view word);

/// Lines of an adjective and the noun that it pertains to: "renal kidney". Empty but for English.
std::string_view adjectives_of_nouns(std::string_view code);

}  // namespace pds
