#include "baselines/ppmi/ppmi.hpp"

#include "methods/method.hpp"

namespace pds {
namespace {

class PpmiMethod final : public Method {
 public:
  PpmiMethod(FeatureKind features, SettingsReader& reader) {
    settings_.window = read_window(reader, settings_.window);
    const bool positional =
        features == FeatureKind::kIndependent && reader.flag("positional", false);
    settings_.features = positional ? FeatureKind::kPositional : features;
  }

  Similarities compute(const MethodContext& context) const override {
    return ppmi_similarities(context.corpus, context.targets, settings_, context.runtime);
  }
  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override {
    return ppmi_memory_estimate(vocabulary, targets, settings_);
  }
  SourcePaths sources() const override { return {"methods/ppmi.cpp"}; }

 private:
  PpmiSettings settings_;
};

}  // namespace

std::unique_ptr<Method> make_ifv(SettingsReader& settings) {
  return std::make_unique<PpmiMethod>(FeatureKind::kIndependent, settings);
}

std::unique_ptr<Method> make_cfv(SettingsReader& settings) {
  return std::make_unique<PpmiMethod>(FeatureKind::kComposite, settings);
}

}  // namespace pds
