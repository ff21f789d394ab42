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
  std::string form;
  /// Whether no space comes before it.
  bool glued;
};

/// An occurrence of a phrase, in the words [begin, end) of a sentence.
struct Proposal {
  std::size_t begin;
  std::size_t end;
  std::string key;
  std::string label;
  Pos pos;
  /// Whether the label is in a case that only this sentence asks for.
  bool is_declined = false;
};

/// Called from several threads at once, with each sentence from its <s> to its </s>.
using ProposePhrases =
    std::function<void(std::span<const SentenceWord> sentence, std::vector<Proposal>& found)>;

/// The phrases that were proposed `least` times, each with its commonest label and tag.
std::vector<Phrase> gather_phrases(const Corpus& corpus, const ProposePhrases& propose,
                                   std::uint64_t least, const Runtime& runtime);

}  // namespace pds
