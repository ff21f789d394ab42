#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "corpus/pos.hpp"

// English lemmas. Words are in lower case and plain spelling.
namespace pds {

struct BaseForm {
  std::string lemma;
  int familiarity = 0;  ///< Of the lemma; 0 if WordNet has no base form for the word.
};

/// The likeliest of the WordNet words that `word` is a form of, as one of kOpenClasses.
BaseForm base_form(std::string_view word, Pos pos);

/// The lemma of any word with this tag or, where its spelling leaves that open ("routing",
/// "selfies"), each that it may have, the likeliest first. Pronouns and proper nouns stay as they
/// are.
std::vector<std::string> possible_lemmas(std::string_view word, Pos pos);
/// The likeliest of them.
std::string lemmatize(std::string_view word, Pos pos);

/// Whether "'d" after this word, in any letter case, is an old spelling of "-ed", and not "would".
bool takes_elided_past(std::string_view stem);

}  // namespace pds
