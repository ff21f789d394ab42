#include "similarity/relations/relations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "corpus/languages/contrasts.hpp"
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

/// The weights of each feature, by its name. Null for one that the network has not been fitted to.
std::vector<const FeatureWeights*> weights_of(const std::vector<std::string>& names) {
  std::vector<const FeatureWeights*> weights;
  for (const std::string& name : names) {
    const auto* found = std::ranges::find(kFeatureWeights, name, &FeatureWeights::name);
    weights.push_back(found == std::end(kFeatureWeights) ? nullptr : found);
  }
  return weights;
}

std::array<float, kNetworkOutputs> run_network(std::span<const float> features,
                                               std::span<const FeatureWeights* const> weights) {
  HiddenWeights hidden = kHiddenBiases;
  for (std::size_t i = 0; i < features.size(); ++i) {
    if (weights[i] == nullptr) continue;
    // A network knows nothing beyond the values that it was fitted to.
    const float value = std::clamp(features[i], weights[i]->least, weights[i]->most);
    if (value == 0) continue;
    for (std::size_t unit = 0; unit < hidden.size(); ++unit)
      hidden[unit] += value * weights[i]->weights[unit];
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

/// Two terms that differ in one place are opposites if the words there are, as "price rise" and
/// "price fall", and at least as alike as those words: a "foreign nation" is a "foreign state".
void follow_differing_words(const PairFeatures& features, std::span<PairJudgement> judged) {
  for (std::uint32_t pair = 0; pair < judged.size(); ++pair) {
    const auto inner = features.differing_pair(pair);
    if (!inner) continue;
    PairJudgement& terms = judged[pair];
    terms.opposite |= judged[*inner].opposite;
    terms.confidence = terms.opposite ? 0 : std::max(terms.confidence, judged[*inner].confidence);
  }
}

/// By the language's dictionary. It has few terms, but may oppose the adjectives in which two
/// differ: "left ventricle", "right ventricle".
Antonymy listed_antonymy(const PairFeatures& features, const ScoredPair& pair, Pos pos) {
  const WordShape& a = features.shape(pair.a);
  const WordShape& b = features.shape(pair.b);
  const Antonymy whole = features.language().antonymy(a.key, b.key, pos);
  if (whole != Antonymy::kNone || !a.shares_word_with(b)) return whole;
  const auto [only_a, only_b] = a.words_apart_from(b);
  return features.language().antonymy(only_a, only_b, Pos::kAdj);
}

}  // namespace

std::vector<PairJudgement> judge_pairs(const PairFeatures& features, Pos pos, bool consult_wordnet,
                                       const Runtime& runtime) {
  const auto pairs = features.index().pairs();
  if (pairs.empty()) return {};
  const auto weights = weights_of(features.names());
  std::vector<PairJudgement> judged(pairs.size());
  Progress progress(runtime, "judging neighbours", pairs.size());
  parallel_blocks(
      pairs.size(), 10'000, runtime.threads, [&](std::size_t begin, std::size_t end, int) {
        std::vector<float> numbers;
        for (std::size_t pair = begin; pair < end; ++pair) {
          features.describe(pair, numbers);
          const auto outputs = run_network(numbers, weights);
          auto& [rather_antonyms, opposite, confidence] = judged[pair];
          rather_antonyms = outputs[kAntonymOverSynonym] > kRatherAntonyms;
          opposite = rather_antonyms && outputs[kListedOpposite] > kOpposite;
          confidence = outputs[kListedSynonym];
          const Antonymy known =
              consult_wordnet ? listed_antonymy(features, pairs[pair], pos) : Antonymy::kNone;
          opposite |= consult_wordnet && features.is_opposed_outside(pair);
          opposite |= known == Antonymy::kDirect || (known == Antonymy::kIndirect &&
                                                     outputs[kListedOpposite] > kOppositeByWordNet);
          if (opposite) confidence = 0;
        }
        progress.advance(end - begin);
      });
  follow_differing_words(features, judged);
  return judged;
}

std::vector<std::string> unfitted_features(const PairFeatures& features) {
  std::vector<std::string> names = features.names();
  std::erase_if(names, [](const std::string& name) { return weights_of({name})[0] != nullptr; });
  return names;
}

std::string why_not_judged(const Language& language, const Vocabulary& vocabulary) {
  if (language.code() == "en") return "";
  constexpr std::string_view kByHand = "choose synonyms by hand from the lists of `pds export`";
  if (built_in_contrasts(language.code()) == nullptr) {
    return fmt::format(
        "confidence holds only for the built-in languages, and in '{}' it would take opposites for "
        "synonyms; {}",
        language.code(), kByHand);
  }
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary.pos(word) != Pos::kNone) return "";
  }
  return fmt::format(
      "in '{}' confidence holds only for lemmas with tags, and this corpus has plain words; build "
      "it "
      "again from raw text without --no-tagging, or {}",
      language.code(), kByHand);
}

}  // namespace pds
