// Words that are listed together ("arteries and veins"), or with the same others, are of one kind.
// A word's features are its partners in such lists, and itself.

#include <cmath>
#include <map>

#include "methods/feature_scorer.hpp"

namespace pds {
namespace {

/// For each target, how often each other one is joined to it by a comma or a conjunction.
std::vector<std::map<TargetIndex, float>> count_partners(const Corpus& corpus,
                                                         const TargetSet& targets) {
  const Vocabulary& vocabulary = corpus.vocabulary();
  std::vector<bool> joins(vocabulary.size());
  for (WordId word = kFirstWord; word < joins.size(); ++word) {
    const std::string_view lemma = vocabulary.lemma(word);
    joins[word] = vocabulary.pos(word) == Pos::kCconj || lemma == "," || lemma == "/";
  }
  std::vector<std::map<TargetIndex, float>> partners(targets.size());
  // Each step to the right is past a word, so at most it reaches the end of the sentence.
  const auto tokens = corpus.tokens();
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (!joins[tokens[at]]) continue;
    const auto first = targets.index_of(tokens[at - 1]);
    if (!first) continue;
    std::size_t next = at + (joins[tokens[at + 1]] ? 2 : 1);
    if (vocabulary.pos(tokens[next]) == Pos::kDet) ++next;
    const auto second = targets.index_of(tokens[next]);
    // In "bone and muscle tissue", the partner of "bone" may be neither.
    if (!second || second == first ||
        (targets.pos == Pos::kNoun && vocabulary.pos(tokens[next + 1]) == Pos::kNoun))
      continue;
    ++partners[*first][*second];
    ++partners[*second][*first];
  }
  return partners;
}

FeatureColumns coordination_features(const Corpus& corpus, const TargetSet& targets) {
  constexpr float kOwnWeight = 0.4F;
  const auto partners = count_partners(corpus, targets);
  std::vector<float> totals(targets.size(), 1);
  for (TargetIndex a = 0; a < targets.size(); ++a) {
    for (const auto& [b, count] : partners[a]) totals[a] += std::log1p(count);
  }
  FeatureColumns features(targets.size());
  for (TargetIndex a = 0; a < targets.size(); ++a) {
    std::vector<SparseEntry> holders = {{a, kOwnWeight}};
    for (const auto& [b, count] : partners[a])
      holders.push_back({b, std::log1p(count) / std::sqrt(totals[a] * totals[b])});
    features.add(holders);
  }
  return features;
}

Method make_coordination(SettingsReader& /*settings*/) {
  return feature_method("methods/coordination.cpp", coordination_features);
}

}  // namespace

extern const MethodType kCoordinationMethod{"coordination", make_coordination, kFeaturesFile,
                                            open_scorer<FeatureScorer>};

}  // namespace pds
