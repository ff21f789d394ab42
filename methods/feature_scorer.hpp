#pragma once

#include <bit>
#include <iterator>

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

/// The stages of a method whose scores are these `cosines`. It stores their vectors.
inline MethodStages feature_stages(
    const MethodContext& context, StageSize size, const std::string& settings,
    const std::function<SparseSimilarities(const MethodContext&)>& cosines) {
  return scores_stage(context, {.size = size}, [=](const MethodContext& running) {
    SparseSimilarities made = cosines(running);
    if (!running.part.empty()) {
      ContainerWriter part(running.part, kFeaturesFile, {settings, running.corpus.fingerprint()});
      for (std::size_t set = 0; set < made.size(); ++set) {
        for (TargetIndex target = 0; target < made[set]->size(); ++target)
          write_features(part, running.targets[set].words[target], made[set]->unit_vector(target));
      }
      part.commit();
    }
    return Similarities(std::move_iterator(made.begin()), std::move_iterator(made.end()));
  });
}

/// A method without settings, whose words have a few dozen features each.
inline Method feature_method(std::string_view source,
                             FeatureColumns (*features_of)(const Corpus&, const TargetSet&)) {
  const auto cosines = [=](const MethodContext& context) {
    SparseSimilarities made;
    for (const TargetSet& set : context.targets) {
      std::vector<FeatureColumns> parts;
      parts.push_back(features_of(context.corpus, set));
      made.push_back(sparse_cosine(std::move(parts), context.runtime.threads));
    }
    return made;
  };
  return {{source}, [=](const MethodContext& context) {
            constexpr std::uint64_t kBytesAWord = 1500;
            std::uint64_t bytes = 0;
            for (const TargetSet& set : context.targets) bytes += set.size() * kBytesAWord;
            return feature_stages(context, {{bytes}, {bytes}}, "", cosines);
          }};
}

}  // namespace pds
