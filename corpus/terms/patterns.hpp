#pragma once

#include "corpus/languages/cues.hpp"
#include "corpus/terms/sentence_words.hpp"

namespace pds {

/// Proposes the runs of words that have the shape of a term: noun phrases, perhaps with one
/// preposition, compounds with hyphens, and phrasal verbs. In untagged text, every word
/// counts as a noun but the short and common ones, which count as prepositions.
class TermPatterns {
 public:
  /// Leaves out what can hardly occur `least` times.
  TermPatterns(const Corpus& corpus, std::uint64_t least, int threads);

  void operator()(std::span<const SentenceWord> sentence, std::vector<Proposal>& found) const;

  PhraseSpelling spell(std::span<const SentenceWord> words, const Proposal& proposal) const;

  /// Whether the word only links the others of a term.
  bool is_link(WordId word) const {
    return roles_[word] == Role::kPreposition || roles_[word] == Role::kArticle ||
           roles_[word] == Role::kPossessive;
  }

 private:
  enum class Role : std::uint8_t {
    kNone,
    kNoun,
    kAdjective,
    kParticiple,
    kPreposition,
    kArticle,
    kPossessive
  };
  /// One word, or several with hyphens between them.
  struct Unit {
    std::size_t begin;
    std::size_t end;
    Role role;
  };

  Role role_of(const Vocabulary& vocabulary, WordId word) const;
  void find_units(std::span<const SentenceWord> sentence, std::vector<Unit>& units) const;
  void propose_from(std::span<const Unit> units, std::span<const SentenceWord> sentence,
                    std::vector<Proposal>& found) const;
  Proposal proposal_of(std::span<const SentenceWord> sentence, std::size_t begin, std::size_t end,
                       std::size_t head, Pos pos) const;
  /// Whether a word that is not the head agrees with it, so that the key has its lemma.
  bool agrees(const SentenceWord& word) const;
  std::size_t place_of(WordId first, WordId second) const;

  const FunctionWords& words_;
  std::vector<Role> roles_;
  /// Whether adjectives often come after their nouns, as in French.
  bool adjectives_follow_ = false;
  /// How often each two tokens follow each other, by their hash; up to `least_pairs_`.
  WorkVector<std::uint8_t> pairs_;
  std::uint8_t least_pairs_;
};

}  // namespace pds
