#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/corpus.hpp"

// Multi-word terms. The methods learn from the *joined* text, in which a term is one token, and so
// need to know nothing of terms. The stored corpus stays *plain*. Words have the same ids in both,
// and the terms' ids follow them.
namespace pds {

/// A phrase and its occurrences in the plain text.
struct Phrase {
  /// Its words in lower case, the head as a lemma, with a space for each hyphen.
  std::string key;
  /// The same as it is mostly spelt.
  std::string label;
  Pos pos = Pos::kNone;
  /// The first `alone` of them are no part of a longer noun phrase.
  std::vector<Span> occurrences;
  std::size_t alone = 0;
};

/// In lower case and plain spelling, with one space for each run of spaces, hyphens and '_'.
std::string phrase_key(std::string_view text);

/// An occurrence of a term that is one token of the joined text.
struct Join {
  Position joined;
  Span plain;
  WordId term;
};

/// Where the token at a place of the joined text lies in the plain one. `joins` are in order.
Span plain_span(std::span<const Join> joins, Position joined);

/// What is known of each term, apart from where it occurs.
struct TermTable {
  /// The id of the first term.
  WordId first = 0;
  std::vector<std::string> keys;
  /// The plain tokens of one of each term's occurrences.
  std::vector<std::vector<WordId>> tokens;
  /// By id, for words too: how often it is no part of a longer noun phrase. May be empty.
  std::vector<std::uint32_t> alone;

  bool is_term(WordId id) const { return id >= first; }
};

struct Terms {
  /// With the counts of the plain text, so that a word also counts where it is inside a term.
  Vocabulary vocabulary;
  TermTable table;
  /// All of each term's, joined or not, in rising order.
  std::vector<std::vector<Span>> occurrences;
  std::vector<Join> joins;
  WrittenText plain_text;
};

/// The joined text. Where terms overlap, the longest is joined, except that every word and term
/// keeps a third of its occurrences, or else `enough` of them. A term whose words cannot spare it
/// any has the count 0.
Corpus join_terms(const Corpus& plain, std::vector<Phrase> phrases, std::uint64_t enough,
                  int threads = 1);

/// Whether a thesaurus covers this token unless it is told otherwise: a verb, noun, adjective or
/// adverb, a word without a tag, or a name of several words.
bool is_usual_entry(const Corpus& corpus, WordId id);

/// For each term, the words and shorter terms that are inside it.
std::vector<std::vector<WordId>> parts_of_terms(const Terms& terms);

}  // namespace pds
