#include "baselines/ppmi/ppmi.hpp"

#include <bit>
#include <utility>

#include "methods/blend.hpp"

namespace pds {
namespace {

constexpr FileKind kFeaturesFile{"features", 1};

/// A section a word: the steps from feature to feature, then the weights. Apart, they compress
/// well.
void write_features(ContainerWriter& writer, WordId word, SparseRow vector) {
  std::vector<std::uint32_t> values(2 * vector.size());
  for (std::size_t i = 0; i < vector.size(); ++i) {
    values[i] = vector[i].index - (i == 0 ? 0 : vector[i - 1].index);
    values[vector.size() + i] = std::bit_cast<std::uint32_t>(vector[i].value);
  }
  writer.add_compressed(std::to_string(word), values);
}

class PpmiScorer final : public PairScorer {
 public:
  explicit PpmiScorer(const StoredPart& part) : file_(part.file) {}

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

class PpmiMethod final : public Method {
 public:
  PpmiMethod(FeatureKind features, SettingsReader& reader) {
    settings_.window = read_window(reader, settings_.window);
    const bool positional =
        features == FeatureKind::kIndependent && reader.flag("positional", false);
    settings_.features = positional ? FeatureKind::kPositional : features;
    description_ = describe(reader.used());
  }

  Similarities compute(const MethodContext& context) const override {
    if (context.part.empty())
      return ppmi_similarities(context.corpus, context.targets, settings_, context.runtime);
    ContainerWriter writer(context.part, kFeaturesFile,
                           {description_, context.corpus.fingerprint()});
    Similarities similarities =
        ppmi_similarities(context.corpus, context.targets, settings_, context.runtime,
                          std::bind_front(write_features, std::ref(writer)));
    writer.commit();
    return similarities;
  }
  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override {
    return ppmi_memory_estimate(vocabulary, targets, settings_);
  }
  SourcePaths sources() const override { return {"methods/ppmi.cpp"}; }

 private:
  PpmiSettings settings_;
  std::string description_;
};

Blend make_ifv(SettingsReader& settings) {
  return {"ifv", std::make_unique<PpmiMethod>(FeatureKind::kIndependent, settings)};
}

Blend make_cfv(SettingsReader& settings) {
  return {"cfv", std::make_unique<PpmiMethod>(FeatureKind::kComposite, settings)};
}

}  // namespace

extern const MethodType kIfvMethod{"ifv", make_ifv, kFeaturesFile, open_scorer<PpmiScorer>};
extern const MethodType kCfvMethod{"cfv", make_cfv, kFeaturesFile, open_scorer<PpmiScorer>};

}  // namespace pds
