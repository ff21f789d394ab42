#pragma once

#include "similarity/relations/pair_features.hpp"

// What kind of neighbour a word is. A small network reads a pair's features; docs/synonyms.md says
// what it was fitted to.
namespace pds {

struct PairJudgement {
  /// Given that they are synonyms or antonyms: whether they are antonyms.
  bool rather_antonyms;
  /// Whether they are opposites, out of all that two neighbours can be.
  bool opposite;
  /// The probability that they can replace each other.
  float confidence;
};

/// By the number of the pair. With `consult_wordnet`, the antonyms that the language lists have a
/// say too, and so have a background's opposites, which include them.
std::vector<PairJudgement> judge_pairs(const PairFeatures& features, Pos pos, bool consult_wordnet,
                                       const Runtime& runtime);

/// The features that the network has no weights for, and passes over. There are some only between a
/// change of the features and the next run of scripts/fit_relations.py.
std::vector<std::string> unfitted_features(const PairFeatures& features);

/// Why the network does not hold for these words, and what to do. Empty if it does.
std::string why_not_judged(const Language& language, const Vocabulary& vocabulary);

}  // namespace pds
