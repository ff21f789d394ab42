#include "similarity/relations/relations.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "corpus/english/antonyms.hpp"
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

/// The weights are, for each output, its bias and a row of kHiddenUnits; then such a row for the
/// bias and for each feature. Features that are not given, those of a pretrained model, count as 0.
std::array<float, kNetworkOutputs> run_network(std::span<const float> features) {
  constexpr std::size_t kOfOutputs = kNetworkOutputs * (kHiddenUnits + 1);
  if (std::size(kPairWeights) < kOfOutputs + (features.size() + 1) * kHiddenUnits)
    throw Error("the weights do not fit the features of pairs; run scripts/fit_relations.py");
  std::array<float, kHiddenUnits> hidden;
  const float* row = &kPairWeights[kOfOutputs];
  std::copy_n(row, kHiddenUnits, hidden.begin());
  for (const float feature : features) {
    row += kHiddenUnits;
    for (std::size_t unit = 0; unit < kHiddenUnits; ++unit) hidden[unit] += feature * row[unit];
  }
  row = kPairWeights;
  std::array<float, kNetworkOutputs> outputs;
  for (float& output : outputs) {
    float logit = *row++;
    for (const float unit : hidden) logit += std::max(unit, 0.0F) * *row++;
    output = 1 / (1 + std::exp(-logit));
  }
  return outputs;
}

}  // namespace

std::vector<PairJudgement> judge_pairs(const PairFeatures& features, Pos pos, bool consult_wordnet,
                                       const Runtime& runtime) {
  const auto pairs = features.index().pairs();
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
          const Antonymy known = consult_wordnet
                                     ? antonymy_of(features.shape(pairs[pair].a).key,
                                                   features.shape(pairs[pair].b).key, pos)
                                     : Antonymy::kNone;
          opposite |= known == Antonymy::kDirect || (known == Antonymy::kIndirect &&
                                                     outputs[kListedOpposite] > kOppositeByWordNet);
          if (opposite) confidence = 0;
        }
        progress.advance(end - begin);
      });
  return judged;
}

}  // namespace pds
