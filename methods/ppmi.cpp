#include "baselines/ppmi/ppmi.hpp"

#include <algorithm>
#include <utility>

#include "methods/blend.hpp"
#include "methods/feature_scorer.hpp"

namespace pds {
namespace {

Method ppmi_method(FeatureKind features, SettingsReader& reader) {
  PpmiSettings settings;
  settings.window = read_window(reader, settings.window);
  const bool positional = features == FeatureKind::kIndependent && reader.flag("positional", false);
  settings.features = positional ? FeatureKind::kPositional : features;
  const auto compute = [=, description = describe(reader.used())](const MethodContext& context) {
    if (context.part.empty())
      return ppmi_similarities(context.corpus, context.targets, settings, context.runtime);
    ContainerWriter writer(context.part, kFeaturesFile,
                           {description, context.corpus.fingerprint()});
    Similarities similarities =
        ppmi_similarities(context.corpus, context.targets, settings, context.runtime,
                          std::bind_front(write_features, std::ref(writer)));
    writer.commit();
    return similarities;
  };
  return {{"methods/ppmi.cpp"}, [=](const MethodContext& context) {
            const Vocabulary& words = context.corpus.vocabulary();
            const Bytes work{ppmi_memory_estimate(words, context.targets, settings),
                             ppmi_least_memory(words, context.targets, settings)};
            // Spilled, the vectors take turns with the tokens.
            const std::uint64_t tokens = words.total() * sizeof(WordId);
            const Bytes result{work.usual, std::max(work.least, tokens) - tokens};
            return scores_stage(context, {.size = {work, result}}, compute);
          }};
}

Blend make_ifv(SettingsReader& settings) {
  return {"ifv", ppmi_method(FeatureKind::kIndependent, settings)};
}

Blend make_cfv(SettingsReader& settings) {
  return {"cfv", ppmi_method(FeatureKind::kComposite, settings)};
}

/// IFV whose window is wide enough to tell what a text is about.
Blend make_topic(SettingsReader& settings) {
  if (!settings.has("window")) settings.offer("window", "5");
  return {"topic", ppmi_method(FeatureKind::kIndependent, settings)};
}

}  // namespace

extern const MethodType kTopicMethod{"topic", make_topic, kFeaturesFile,
                                     open_scorer<FeatureScorer>};
extern const MethodType kIfvMethod{"ifv", make_ifv, kFeaturesFile, open_scorer<FeatureScorer>};
extern const MethodType kCfvMethod{"cfv", make_cfv, kFeaturesFile, open_scorer<FeatureScorer>};

}  // namespace pds
