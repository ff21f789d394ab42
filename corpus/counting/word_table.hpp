#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/memory.hpp"
#include "corpus/languages/cues.hpp"
#include "corpus/store/stored_corpus.hpp"

namespace pds {

/// A tag as far as relations go by it. Those up to kComma are no words.
enum class Role : std::uint8_t {
  kBoundary,
  kPunctuation,
  kComma,
  kNoun,  ///< Or a name.
  kVerb,
  kAdjective,
  kAdverb,
  kAuxiliary,   ///< Or a particle.
  kDeterminer,  ///< Or a number or a pronoun.
  kPreposition,
  kConjunction,
  kOther,
  kUntagged,
};

/// What counting needs of each token of a lexicon, in one place. A *word* is a lemma under all its
/// tags, and a *reading* is one of those. Both are numbered with the common ones first, and a
/// word's readings are next to each other.
class WordTable {
 public:
  static constexpr std::uint8_t kNoPreposition = UINT8_MAX;

  struct Token {
    std::uint32_t word;
    std::uint32_t reading;
    /// In a sorted concordance: words by the bytes of their lower case, then numbers and
    /// punctuation, and then the ends of a sentence.
    std::uint32_t rank;
    Role role;
    /// Its place among `prepositions`.
    std::uint8_t preposition;
  };
  struct Word {
    /// That of its commonest reading.
    LemmaId lemma;
    /// In the whole corpus.
    std::uint32_t count;
  };
  struct Reading {
    LemmaId lemma;
    std::uint32_t word;
  };

  /// The corpus must outlive this.
  WordTable(const StoredCorpus& corpus, const FunctionWords& function_words);

  const TokenPages& pages() const { return *pages_; }
  const Token& token(TokenId id) const { return tokens_[id]; }
  const Token& at(Position position) const { return tokens_[pages_->token(position)]; }
  std::span<const Word> words() const { return words_; }
  std::span<const Reading> readings() const { return readings_; }
  std::string_view text(std::uint32_t word) const {
    return pages_->lexicon().lemma_text(words_[word].lemma);
  }
  std::optional<std::uint32_t> find(std::string_view lemma) const;
  /// False for punctuation, the symbols, and the classes of words whose spelling was not kept.
  bool is_shown(std::uint32_t word) const;

  /// The words that are prepositions, as many of the commonest as `Token::preposition` can number.
  std::span<const std::uint32_t> prepositions() const { return prepositions_; }
  /// Whether adjectives mostly follow their nouns here, as in French.
  bool modifiers_follow() const { return modifiers_follow_; }

 private:
  /// Gives each lemma's entry, without its rank.
  BigVector<Token> number_lemmas(const FunctionWords& function_words);
  bool find_whether_modifiers_follow() const;

  const TokenPages* pages_;
  BigVector<Token> tokens_;
  BigVector<Word> words_;
  BigVector<Reading> readings_;
  /// By TextId.
  BigVector<std::uint32_t> word_of_text_;
  std::vector<std::uint32_t> prepositions_;
  bool modifiers_follow_;
};

/// Whether the first character is a letter, of any script.
bool starts_with_letter(std::string_view text);

}  // namespace pds
