// How alike two lemmas are spelt: the cosine of their runs of 3 to 5 bytes, each weighted by its
// inverse frequency among the targets. A field's terms share their roots (ribosome, lysosome),
// which helps where a small corpus has little to say of them.

#include <cmath>
#include <map>

#include "baselines/ppmi/sparse_cosine.hpp"
#include "methods/blend.hpp"
#include "methods/feature_scorer.hpp"

namespace pds {
namespace {

std::unique_ptr<SparseSimilarity> spelling_cosine(const Vocabulary& vocabulary,
                                                  const TargetSet& targets, int threads) {
  // Of a longer word, as a gene sequence is, the beginning tells enough.
  constexpr std::size_t kMostBytes = 60;
  std::map<std::string, std::vector<SparseEntry>> holders;
  for (TargetIndex target = 0; target < targets.size(); ++target) {
    const std::string word =
        fmt::format("<{}>", vocabulary.lemma(targets.words[target]).substr(0, kMostBytes));
    for (std::size_t length = 3; length <= 5; ++length) {
      for (std::size_t at = 0; at + length <= word.size(); ++at) {
        std::vector<SparseEntry>& list = holders[word.substr(at, length)];
        if (list.empty() || list.back().index != target) list.push_back({target, 0});
      }
    }
  }
  std::vector<FeatureColumns> parts;
  parts.emplace_back(targets.size());
  for (auto& [run, list] : holders) {
    const double rarity = static_cast<double>(targets.size()) / static_cast<double>(list.size());
    for (SparseEntry& entry : list) entry.value = static_cast<float>(std::log(rarity));
    parts[0].add(list);
  }
  return sparse_cosine(std::move(parts), threads);
}

class SpellingMethod final : public Method {
 public:
  Similarities compute(const MethodContext& context) const override {
    std::optional<ContainerWriter> part;
    if (!context.part.empty())
      part.emplace(context.part, kFeaturesFile,
                   Provenance{"spelling", context.corpus.fingerprint()});
    Similarities similarities;
    for (const TargetSet& set : context.targets) {
      auto cosine = spelling_cosine(context.corpus.vocabulary(), set, context.runtime.threads);
      for (TargetIndex target = 0; part && target < set.size(); ++target)
        write_features(*part, set.words[target], cosine->unit_vector(target));
      similarities.push_back(std::move(cosine));
    }
    if (part) part->commit();
    return similarities;
  }
  std::uint64_t memory_estimate(const Vocabulary& /*vocabulary*/,
                                std::span<const TargetSet> targets) const override {
    constexpr std::uint64_t kBytesAWord = 1500;
    std::uint64_t words = 0;
    for (const TargetSet& set : targets) words += set.size();
    return words * kBytesAWord;
  }
  SourcePaths sources() const override { return {"methods/spelling.cpp"}; }
};

Blend make_spelling(SettingsReader& /*settings*/) {
  return {"spelling", std::make_unique<SpellingMethod>()};
}

}  // namespace

extern const MethodType kSpellingMethod{"spelling", make_spelling, kFeaturesFile,
                                        open_scorer<FeatureScorer>};

}  // namespace pds
