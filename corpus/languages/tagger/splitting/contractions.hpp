#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "corpus/languages/tagger/choices.hpp"
#include "corpus/languages/tagger/morphology/morphology.hpp"
#include "corpus/languages/tagger/splitting/pieces.hpp"
#include "corpus/languages/tagger/treebank.hpp"

namespace pds {

/// Written tokens that are several words. One that the treebank has both ways, as French "des", is
/// judged by its neighbours. An unknown one is judged by its ending, as Spanish "dárselo".
class Contractions {
 public:
  Contractions(std::span<const TreebankSentence> sentences, const ListedWords& listed,
               const Morphology& morphology, std::uint64_t seed);

  /// How many words the token at this index is.
  std::size_t word_count(std::span<const TextPiece> tokens, std::size_t index,
                         const Morphology& morphology) const;
  /// Those words. `count` copies of a token that has no such parts.
  std::vector<std::string> parts_of(std::string_view token, std::size_t count) const;

  /// As the sections "tagger.contractions" and "tagger.contraction_weights".
  void write(ContainerWriter& writer) const;
  explicit Contractions(const Container& container);

 private:
  /// What an ending, or a whole token, stands for. The first part goes on from the rest of the
  /// token.
  struct Rule {
    std::string ending;
    std::vector<std::string> parts;
    bool is_whole;
  };
  struct Node {
    std::vector<std::size_t> rules;
  };

  void add(Rule rule);
  /// For each number of words, the rule with the longest ending; only whole ones if there are any.
  std::vector<const Rule*> rules_for(std::string_view lower, bool with_whole) const;
  /// `own_uses` of the first part are not counted as knowing it.
  static std::vector<Feature> ending_features(std::string_view token, const Rule& rule,
                                              const Morphology& morphology, std::uint32_t own_uses);
  static std::vector<Feature> context_features(std::span<const TextPiece> tokens, std::size_t index,
                                               const Rule& rule, const Dictionary& dictionary);
  void add_rules(std::span<const TreebankSentence> sentences, const ListedWords& listed,
                 const Dictionary& dictionary);
  void add_unknown_example(std::string_view token, std::size_t count, bool is_listed,
                           const Morphology& morphology, ChoiceExamples& examples) const;

  std::vector<Rule> rules_;
  /// By the hash of each end of each rule's ending, so that a search can stop early.
  std::unordered_map<std::uint64_t, Node> nodes_;
  ChoiceWeights weights_;
};

}  // namespace pds
