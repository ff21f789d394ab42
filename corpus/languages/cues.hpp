#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpus/pos.hpp"

// The words and affixes that rules elsewhere look for. Each is a lemma in lower case, unless its
// comment says otherwise. The examples are English.
namespace pds {

class CueWords {
 public:
  CueWords() = default;
  CueWords(std::initializer_list<std::string_view> words) : words_(words) {}
  /// They must outlive it.
  explicit CueWords(std::span<const std::string> words) : words_(words.begin(), words.end()) {}

  bool has(std::string_view word) const { return std::ranges::find(words_, word) != words_.end(); }
  bool has_start_of(std::string_view text) const {
    return std::ranges::any_of(words_, [&](auto word) { return text.starts_with(word); });
  }
  bool has_end_of(std::string_view text) const {
    return std::ranges::any_of(words_, [&](auto word) { return text.ends_with(word); });
  }
  bool empty() const { return words_.empty(); }
  auto begin() const { return words_.begin(); }
  auto end() const { return words_.end(); }

 private:
  std::vector<std::string_view> words_;
};

/// Letters that one region writes differently.
struct SpellingRule {
  std::string_view regional;
  std::string_view usual;
  /// The fewest letters before them, so that "four" is not "for".
  std::size_t least_before;
};

/// An adjective's ending that shows its term to be in the case that dictionaries give, or can be
/// turned into that: "das rote Blutkörperchen" into "rotes Blutkörperchen".
struct CitationRule {
  CueWords after;  ///< The forms that may come before the term; any, if there are none.
  std::string_view ending;
  std::string_view cited;
  bool needs_base = false;  ///< Whether the noun must be written as its lemma.
};

/// What tokens, terms and glossaries need to know.
struct FunctionWords {
  CueWords commonest;             ///< Any prose has over 1% of these.
  CueWords auxiliary_verbs;       ///< They count as VERB, even where they are tagged AUX.
  CueWords quantifiers;           ///< Adjectives that count or point, and tell no kind of thing.
  CueWords pointers;              ///< Determiners that no term has.
  CueWords articles;              ///< If there are any, the only determiners that a term has.
  CueWords light_verbs;           ///< Their participles start no term.
  CueWords copulas;               ///< They take no particle.
  CueWords particles;             ///< Of phrasal verbs.
  CueWords participle_endings;    ///< Of forms.
  CueWords plural_endings;        ///< Of forms.
  CueWords possessives;           ///< "'s"
  CueWords genitives;             ///< The preposition that most often links the nouns of a term.
  bool adjectives_agree = true;   ///< With their nouns, so that one term has several forms.
  bool head_comes_first = false;  ///< Of two nouns in a row, as in "timbre-poste".
  /// Whether a genitive follows its noun with nothing between them: "чувство долга".
  bool has_bare_genitives = false;
  CueWords genitive_articles;           ///< Forms that link two nouns alone: "Herr des Hauses".
  std::vector<CitationRule> citations;  ///< The first that fits counts.
  std::vector<SpellingRule> spellings;
  /// As written, with their spaces: what comes before a term that is being defined, and after one.
  CueWords before_definition;
  CueWords after_definition;

  /// The tag that a token of this lemma gets.
  Pos token_tag(std::string_view lemma, Pos pos) const {
    return pos == Pos::kAux && auxiliary_verbs.has(lemma) ? Pos::kVerb : pos;
  }
};

/// Those of a built-in language other than English, or else none. `code` may have a region.
const FunctionWords& built_in_function_words(std::string_view code);

/// A sentence for a pretrained model to finish: `before`, a word, `between`, the slot, `after`.
struct Prompt {
  std::string_view before;
  std::string_view between;
  std::string_view after;
};

/// How two words X and Y are coordinated or set against each other.
struct Contrasts {
  using Pairs = std::vector<std::pair<std::string_view, std::string_view>>;

  CueWords articles;      ///< Frames pass over them.
  CueWords conjunctions;  ///< "and"
  CueWords concessions;   ///< "but"
  CueWords negations;
  CueWords degrees;  ///< "very"
  CueWords choices;  ///< "or"
  /// "between X and Y": any of the first may come before X, and any of the second before Y.
  CueWords frame_openers;
  CueWords frame_links;
  std::pair<std::string_view, std::string_view> range;  ///< "from X to Y"

  // All that stands between X and Y, with a space between its lemmas.
  CueWords setting_against;  ///< "rather than"
  CueWords offering;         ///< ", or"
  CueWords conjoining;       ///< ", and"
  CueWords slashing;         ///< "/"
  CueWords glossing;         ///< "( or"

  CueWords negative_prefixes;  ///< They are seldom anything else.
  CueWords doubtful_prefixes;  ///< Negative in some words only.
  CueWords negative_suffixes;
  Pairs opposed_prefixes;
  Pairs opposed_suffixes;

  /// One that asks for a word's opposite and one that asks for its meaning, or none.
  std::vector<Prompt> prompts;
};

}  // namespace pds
