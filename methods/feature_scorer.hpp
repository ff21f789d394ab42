#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/store/number_stream.hpp"
#include "baselines/ppmi/sparse_cosine.hpp"
#include "methods/method.hpp"

// The stored part of a method whose score is the dot product of sparse vectors.
namespace pds {

inline constexpr FileKind kFeaturesFile{"features", 2};

/// A unit, and then each feature's step from the one before and its weight in units. The errors of
/// rounding cancel out in a long vector, so that has fewer bits.
inline std::string packed_features(SparseRow vector) {
  constexpr std::size_t kLong = 256;
  float most = 0;
  for (const SparseEntry& entry : vector) most = std::max(most, entry.value);
  const float unit = most / static_cast<float>((1 << (vector.size() < kLong ? 21 : 14)) - 1);
  std::string stream;
  append_number_to(stream, std::bit_cast<std::uint32_t>(unit));
  for (std::uint32_t before = 0; const auto [feature, weight] : vector) {
    append_number_to(stream, feature - std::exchange(before, feature));
    append_number_to(stream, unit > 0 ? static_cast<std::uint32_t>(std::round(weight / unit)) : 0);
  }
  return stream;
}

class FeatureScorer final : public PairScorer {
 public:
  explicit FeatureScorer(const Container& file) : file_(file) {}
  explicit FeatureScorer(const StoredPart& part) : FeatureScorer(part.file) {}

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
    if (file_.version() == 1) return features_in_version_1(word);
    NumberReader numbers(file_, file_.read_text(std::to_string(word)));
    const auto unit = std::bit_cast<float>(numbers.next());
    std::vector<SparseEntry> vector;
    for (std::uint32_t feature = 0; !numbers.empty();)
      vector.push_back({feature += numbers.next(), unit * static_cast<float>(numbers.next())});
    return vector;
  }

  std::vector<SparseEntry> features_in_version_1(WordId word) const {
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
        add_sections(part, made[set]->size(), running.runtime.threads, [&](TargetIndex target) {
          return std::pair(std::to_string(running.targets[set].words[target]),
                           packed_features(made[set]->unit_vector(target)));
        });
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
