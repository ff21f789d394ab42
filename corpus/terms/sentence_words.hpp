#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/terms/terms.hpp"

// One pass over a corpus that gathers phrases. What counts as one is the caller's rule.
namespace pds {

/// By word id.
std::vector<Pos> tags_of(const Vocabulary& vocabulary);

/// If so, its words without a tag are of another language.
bool is_mostly_tagged(const Vocabulary& vocabulary);

/// Whether a noun phrase between words with these tags is no part of a longer one.
constexpr bool stands_alone(Pos before, Pos after) {
  return !is_nominal(before) && before != Pos::kAdj && !is_nominal(after);
}

struct SentenceWord {
  WordId id;
  Pos pos;
  std::string_view lemma;
  /// As it was written, in lower case; the lemma if the corpus kept no sources. It is empty for the
  /// second word of a contraction, as "le" is of "du".
  std::string_view form;
  /// Whether no space comes before it.
  bool glued;
};

/// An occurrence of a phrase, in the words [begin, end) of a sentence.
struct Proposal {
  std::size_t begin;
  std::size_t end;
  Pos pos;
  /// The same for all the occurrences that have one key, and seldom for others.
  std::uint32_t mark;
  /// The place of the word that is given as its lemma, from `begin`; past the end for none.
  std::uint8_t head = UINT8_MAX;
};

struct PhraseSpelling {
  std::string key;
  std::string label;
  /// Whether the label is in a case that only this sentence asks for.
  bool is_declined = false;
};

/// Its functions are called from several threads at once.
struct PhraseRule {
  /// Is given each sentence, from its <s> to its </s>.
  std::function<void(std::span<const SentenceWord> sentence, std::vector<Proposal>& found)> propose;
  /// Is given the words of a proposal whose mark is common enough.
  std::function<PhraseSpelling(std::span<const SentenceWord> words, const Proposal&)> spell;
  /// If it is set, gives the spelling in which the two see a form that is not its lemma.
  std::function<std::string(std::string_view)> respell{};
};

/// The phrases that were proposed `least` times, each with its commonest label and tag.
std::vector<Phrase> gather_phrases(const Corpus& corpus, const PhraseRule& rule,
                                   std::uint64_t least, const Runtime& runtime);

}  // namespace pds
