#include "baselines/ppmi/ppmi.hpp"

#include "methods/feature_scorer.hpp"

namespace pds {
namespace {

Method ppmi_method(FeatureKind features, SettingsReader& reader) {
  PpmiSettings settings;
  settings.window = read_window(reader, settings.window);
  const bool positional = features == FeatureKind::kIndependent && reader.flag("positional", false);
  settings.features = positional ? FeatureKind::kPositional : features;
  const auto cosines = [=](const MethodContext& context) {
    return ppmi_similarities(context.corpus, context.targets, settings, context.runtime);
  };
  return {{"methods/ppmi.cpp"},
          [=, description = describe(reader.used())](const MethodContext& context) {
            const StageSize size =
                ppmi_size(context.corpus.vocabulary(), context.targets, settings);
            return feature_stages(context, size, description, cosines);
          }};
}

Method make_ifv(SettingsReader& settings) {
  return ppmi_method(FeatureKind::kIndependent, settings);
}

Method make_cfv(SettingsReader& settings) {
  return ppmi_method(FeatureKind::kComposite, settings);
}

/// IFV whose window is wide enough to tell what a text is about.
Method make_topic(SettingsReader& settings) {
  if (!settings.has("window")) settings.offer("window", "5");
  return ppmi_method(FeatureKind::kIndependent, settings);
}

}  // namespace

extern const MethodType kTopicMethod{"topic", make_topic, kFeaturesFile,
                                     open_scorer<FeatureScorer>};
extern const MethodType kIfvMethod{"ifv", make_ifv, kFeaturesFile, open_scorer<FeatureScorer>};
extern const MethodType kCfvMethod{"cfv", make_cfv, kFeaturesFile, open_scorer<FeatureScorer>};

}  // namespace pds
