#include "baselines/ppmi/ppmi.hpp"

#include <utility>

#include "methods/blend.hpp"
#include "methods/feature_scorer.hpp"

namespace pds {
namespace {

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
  std::uint64_t least_memory(const Vocabulary& vocabulary, std::span<const TargetSet> targets,
                             std::uint64_t mapped_tokens) const override {
    return ppmi_least_memory(vocabulary, targets, settings_, mapped_tokens);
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

/// IFV whose window is wide enough to tell what a text is about.
Blend make_topic(SettingsReader& settings) {
  if (!settings.has("window")) settings.offer("window", "5");
  return {"topic", std::make_unique<PpmiMethod>(FeatureKind::kIndependent, settings)};
}

}  // namespace

extern const MethodType kTopicMethod{"topic", make_topic, kFeaturesFile,
                                     open_scorer<FeatureScorer>};
extern const MethodType kIfvMethod{"ifv", make_ifv, kFeaturesFile, open_scorer<FeatureScorer>};
extern const MethodType kCfvMethod{"cfv", make_cfv, kFeaturesFile, open_scorer<FeatureScorer>};

}  // namespace pds
