#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "corpus/counting/division.hpp"
#include "corpus/counting/matches.hpp"
#include "corpus/counting/word_table.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

// What concordance, frequency, collocations and keywords share.
namespace pds {

/// The name of one of the thesaurus's terms also finds the term's other spellings, as "t cell" does
/// "T-cell". With a tag it finds the term alone. `pos` is a tag, or empty for any.
Matches matches_of(const StoredThesaurus& thesaurus, CorpusPart part, std::string_view pattern,
                   std::string_view pos);
/// For a pattern that has no match in the part. Throws UnknownWord, with near spellings, if it is
/// made of plain words and has none in the rest of the corpus either.
void require_known(const StoredThesaurus& thesaurus, const CorpusPart& part,
                   std::string_view pattern, std::string_view pos);

/// The thesaurus keeps these two.
const WordTable& word_table(const StoredThesaurus& thesaurus);
const FieldTable& field_table(const StoredThesaurus& thesaurus, std::string_view field);

Word word_of_lemma(const StoredThesaurus& thesaurus, LemmaId lemma, std::uint64_t frequency);

namespace queries {

/// `place` is a string, or a list of them.
inline Option pattern_option(auto& place, std::string_view help) {
  return {"word", &place, "PATTERN", help, kPositional | kRequired};
}

}  // namespace queries
}  // namespace pds
