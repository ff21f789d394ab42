#pragma once

#include <string>
#include <vector>

#include "corpus/store/token_pages.hpp"

// How each lemma is usually written: "Liebe", "DNA", "pH". A capital that only starts a sentence,
// or stands in a headline, says nothing of that.
namespace pds {

/// By LemmaId: the form whose case the lemma takes, or one of two marks for lower case and for a
/// capital. A lemma whose occurrences all say nothing goes as most of its tag do.
std::vector<TextId> find_usual_cases(const TokenPages& text, int threads);

/// The lemma's text in such a case.
std::string in_usual_case(const Lexicon& lexicon, LemmaId lemma, TextId usual);

/// Whether the first word of this span neither starts a sentence nor stands in a headline.
bool shows_own_case(const TokenPages& text, Span span);

}  // namespace pds
