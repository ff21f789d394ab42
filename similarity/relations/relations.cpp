#include "similarity/relations/relations.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "similarity/relations/weights.hpp"

namespace pds {
namespace {

// Probabilities above which a pair counts, chosen on development data.
constexpr float kRatherAntonyms = 0.4F;
constexpr float kOpposite = 0.35F;
constexpr float kOppositeByWordNet = 0.02F;

enum NetworkOutput : std::uint8_t {
  kAntonymOverSynonym,
  kListedOpposite,
  kListedSynonym,
  kNetworkOutputs
};

/// Throws unless the features are those of the weights, in their order. Only a pretrained model's,
/// which come last, may be missing. They then count as 0.
void check_features(const std::vector<std::string>& names) {
  const auto [name, weights] =
      std::ranges::mismatch(names, kFeatureWeights, {}, {}, &FeatureWeights::name);
  if (name == names.end() &&
      (weights == std::end(kFeatureWeights) || weights->name == "pretrained"))
    return;
  throw Error("the weights do not fit the feature '{}' of pairs; run scripts/fit_relations.py",
              name == names.end() ? weights->name : *name);
}

std::array<float, kNetworkOutputs> run_network(std::span<const float> features) {
  HiddenWeights hidden = kHiddenBiases;
  for (std::size_t i = 0; i < features.size(); ++i) {
    for (std::size_t unit = 0; unit < hidden.size(); ++unit)
      hidden[unit] += features[i] * kFeatureWeights[i].weights[unit];
  }
  static_assert(std::size(kOutputWeights) == kNetworkOutputs);
  std::array<float, kNetworkOutputs> outputs;
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    float logit = kOutputWeights[output].bias;
    for (std::size_t unit = 0; unit < hidden.size(); ++unit)
      logit += std::max(hidden[unit], 0.0F) * kOutputWeights[output].weights[unit];
    outputs[output] = 1 / (1 + std::exp(-logit));
  }
  return outputs;
}

/// WordNet lists two terms with a word in common mostly when they are synonyms, so the network
/// trusts such pairs too much. They are only as alike as the words in which they differ: "foreign
/// nation" is a "foreign state", but "price control" is no "price increase". A term is
/// usually narrower than a word inside it.
void bound_by_differing_words(const PairFeatures& features, std::span<PairJudgement> judged) {
  constexpr float kIfUnknown = 0.15F;
  // Too little for a glossary to give it as a near-synonym.
  constexpr float kIfNested = 0.04F;
  // The common words settle which senses of the others are meant.
  constexpr float kGainInContext = 1.5F;
  const PairIndex& index = features.index();
  std::unordered_map<std::string_view, TargetIndex> single_words;
  for (TargetIndex target = 0; target < index.targets(); ++target) {
    if (!features.shape(target).is_phrase) single_words.emplace(features.shape(target).key, target);
  }
  for (std::size_t pair = 0; pair < judged.size(); ++pair) {
    const WordShape& a = features.shape(index.pairs()[pair].a);
    const WordShape& b = features.shape(index.pairs()[pair].b);
    if (a.contains(b) || b.contains(a))
      judged[pair].confidence = std::min(judged[pair].confidence, kIfNested);
    if (!a.shares_word_with(b) || a.is_variant_of(b)) continue;
    const auto [only_a, only_b] = a.words_apart_from(b);
    if (only_a.empty() || only_b.empty()) continue;
    const auto inner = single_words.contains(only_a) && single_words.contains(only_b)
                           ? index.find(single_words[only_a], single_words[only_b])
                           : std::nullopt;
    judged[pair].opposite |= inner && judged[*inner].opposite;
    judged[pair].confidence = std::min(
        judged[pair].confidence, inner ? kGainInContext * judged[*inner].confidence : kIfUnknown);
  }
}

}  // namespace

std::vector<PairJudgement> judge_pairs(const PairFeatures& features, Pos pos, bool consult_wordnet,
                                       const Runtime& runtime) {
  const auto pairs = features.index().pairs();
  if (!pairs.empty()) check_features(features.names());
  std::vector<PairJudgement> judged(pairs.size());
  Progress progress(runtime, "judging neighbours", pairs.size());
  parallel_blocks(
      pairs.size(), 10'000, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
        std::vector<float> numbers;
        for (std::size_t pair = begin; pair < end; ++pair) {
          features.describe(pair, numbers);
          const auto outputs = run_network(numbers);
          auto& [rather_antonyms, opposite, confidence] = judged[pair];
          rather_antonyms = outputs[kAntonymOverSynonym] > kRatherAntonyms;
          opposite = rather_antonyms && outputs[kListedOpposite] > kOpposite;
          confidence = outputs[kListedSynonym];
          const Antonymy known =
              consult_wordnet ? features.language().antonymy(features.shape(pairs[pair].a).key,
                                                             features.shape(pairs[pair].b).key, pos)
                              : Antonymy::kNone;
          opposite |= known == Antonymy::kDirect || (known == Antonymy::kIndirect &&
                                                     outputs[kListedOpposite] > kOppositeByWordNet);
          if (opposite) confidence = 0;
        }
        progress.advance(end - begin);
      });
  bound_by_differing_words(features, judged);
  return judged;
}

}  // namespace pds
