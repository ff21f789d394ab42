#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpus/languages/tagger/choices.hpp"
#include "corpus/languages/tagger/morphology/dictionary.hpp"
#include "corpus/languages/tagger/morphology/edit.hpp"

namespace pds {

/// The classes that take new words.
inline constexpr std::array kInflectedClasses = {Pos::kNoun, Pos::kVerb, Pos::kAdj, Pos::kPropn,
                                                 Pos::kAdv};

/// The lemmas of any form. A form of the dictionary has the lemma that it has there. For another,
/// each edit that the dictionary shows gives a candidate, and a log-linear model weighs them.
///
/// What is said of a form never counts its own entries, so the dictionary's words look as unknown
/// ones will, and can be learned from.
class Morphology {
 public:
  struct Guess {
    std::string lemma;
    float probability;
    /// By an edit that the dictionary lacks, in a class where it lacks few.
    bool is_irregular = false;
  };
  /// For each of kInflectedClasses, how well the form fits a lemma that other forms attest: 0 not,
  /// 1 by a rare edit, 2 by a common one, 3 as that lemma itself.
  using Fits = std::array<std::uint8_t, kInflectedClasses.size()>;

  explicit Morphology(Dictionary dictionary, ChoiceWeights weights = ChoiceWeights());
  /// Fits the weights to the dictionary's rarer words.
  void learn(std::uint64_t seed);

  const Dictionary& dictionary() const { return dictionary_; }
  /// At least one, the likeliest first. Forms are keys of the dictionary, here and below.
  std::vector<Guess> lemmas(std::string_view form, Pos pos) const;
  Fits fits(std::string_view form) const;

  /// The dictionary's sections, and "tagger.lemma_weights".
  void write(ContainerWriter& writer) const;
  static Morphology read(const Container& container);

 private:
  struct Rule {
    Edit edit;
    std::uint32_t count;  ///< Of the forms that follow it.
  };
  struct ClassRules {
    std::unordered_map<std::uint64_t, std::vector<Rule>> by_ending;  ///< By its fingerprint.
    /// The commonest new endings, which are tried after any cut. Only in a class whose edits are so
    /// many that the dictionary will lack some.
    std::vector<std::string> usual_endings;
    /// Whether forms often need such an edit, as where suffixes pile up.
    bool lacks_many_edits = false;
  };
  struct Candidate {
    std::string_view lemma;
    std::string_view ending;
    std::string_view new_ending;
    const Edit* edit;     ///< Null for an edit that the dictionary lacks.
    std::uint32_t count;  ///< Of the other forms that follow it.
    bool is_own;          ///< The dictionary gives the form this lemma.
  };
  using Visit = std::function<void(const Candidate&)>;
  using Features = std::array<Feature, 18>;

  void for_each_candidate(std::string_view form, Pos kind, bool with_new_edits,
                          const Visit& visit) const;
  /// How many other forms the candidate's lemma has in this class.
  int other_forms(const Candidate& candidate, Pos kind) const;
  Features features_of(std::string_view form, Pos kind, const Candidate& candidate) const;

  Dictionary dictionary_;
  ChoiceWeights weights_;
  std::array<ClassRules, kUniversalTags> rules_;
};

}  // namespace pds
