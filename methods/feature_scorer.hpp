#pragma once

#include <bit>
#include <optional>

#include "baselines/ppmi/sparse_cosine.hpp"
#include "methods/method.hpp"

// The stored part of a method whose score is the dot product of sparse vectors.
namespace pds {

inline constexpr FileKind kFeaturesFile{"features", 1};

/// A section a word: the steps from feature to feature, then the weights. Apart, they compress
/// well.
inline void write_features(ContainerWriter& writer, WordId word, SparseRow vector) {
  std::vector<std::uint32_t> values(2 * vector.size());
  for (std::size_t i = 0; i < vector.size(); ++i) {
    values[i] = vector[i].index - (i == 0 ? 0 : vector[i - 1].index);
    values[vector.size() + i] = std::bit_cast<std::uint32_t>(vector[i].value);
  }
  writer.add_compressed(std::to_string(word), values);
}

class FeatureScorer final : public PairScorer {
 public:
  explicit FeatureScorer(const StoredPart& part) : file_(part.file) {}

  float score(WordId a, WordId b) const override {
    if (a == b) return 1;
    const std::vector<SparseEntry> of_b = features_of(b);
    auto next = of_b.begin();
    double product = 0;
    for (const auto [feature, weight] : features_of(a)) {
      while (next != of_b.end() && next->index < feature) ++next;
      if (next != of_b.end() && next->index == feature) product += double{weight} * next->value;
    }
    return static_cast<float>(product);
  }

 private:
  std::vector<SparseEntry> features_of(WordId word) const {
    const auto values = file_.read_compressed<std::uint32_t>(std::to_string(word));
    std::vector<SparseEntry> vector(values.size() / 2);
    for (std::uint32_t i = 0, feature = 0; i < vector.size(); ++i) {
      vector[i] = {feature += values[i], std::bit_cast<float>(values[vector.size() + i])};
    }
    return vector;
  }

  Container file_;
};

/// A method without settings, whose words have a few dozen features each.
inline Method feature_method(std::string_view source,
                             std::unique_ptr<SparseSimilarity> (*cosine_of)(const Corpus&,
                                                                            const TargetSet&,
                                                                            int threads)) {
  const auto compute = [=](const MethodContext& context) {
    std::optional<ContainerWriter> part;
    if (!context.part.empty())
      part.emplace(context.part, kFeaturesFile, Provenance{"", context.corpus.fingerprint()});
    Similarities similarities;
    for (const TargetSet& set : context.targets) {
      auto cosine = cosine_of(context.corpus, set, context.runtime.threads);
      for (TargetIndex target = 0; part && target < set.size(); ++target)
        write_features(*part, set.words[target], cosine->unit_vector(target));
      similarities.push_back(std::move(cosine));
    }
    if (part) part->commit();
    return similarities;
  };
  return {{source}, [=](const MethodContext& context) {
            constexpr std::uint64_t kBytesAWord = 1500;
            std::uint64_t bytes = 0;
            for (const TargetSet& set : context.targets) bytes += set.size() * kBytesAWord;
            return scores_stage(context, {.size = {{bytes}, {bytes}}}, compute);
          }};
}

}  // namespace pds
