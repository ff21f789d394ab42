#include "similarity/pds/pds.hpp"

#include "methods/cached_scores.hpp"
#include "methods/method.hpp"

namespace pds {
namespace {

std::string describe(const PdsSettings& settings) {
  return fmt::format(
      "type=pds window={} seed={} contexts={} exclude_observed={} model={} lm.order={} "
      "lm.discount={} lm.prune={}",
      settings.window, settings.seed, settings.contexts, settings.exclude_observed,
      static_cast<int>(settings.model), settings.order.value_or(0), settings.discount.to_string(),
      settings.prune.to_string());
}

class PdsMethod final : public Method {
 public:
  explicit PdsMethod(SettingsReader& reader) {
    settings_.window = read_window(reader, settings_.window, kMaxOrder - 1);
    settings_.seed = read_seed(reader);
    settings_.contexts = reader.number("contexts", settings_.contexts, 1U, UINT32_MAX);
    settings_.exclude_observed = reader.flag("exclude_observed", settings_.exclude_observed);
    settings_.model = reader.choice("model", {"kneser-ney", "count-ratio"}, settings_.model);
    if (settings_.model == SlotModelKind::kKneserNey) {
      settings_.order = reader.number("lm.order", settings_.window + 1, 1, kMaxOrder);
      settings_.discount = reader.parsed("lm.discount", settings_.discount);
      settings_.prune = reader.parsed("lm.prune", settings_.prune);
    }
  }

  Similarities compute(const MethodContext& context) const override {
    return cached_scores(context, describe(settings_), sources(), [&](const Runtime& runtime) {
      return pds_similarities(context.corpus, context.targets, settings_, runtime);
    });
  }
  std::uint64_t memory_estimate(const Vocabulary& vocabulary,
                                std::span<const TargetSet> targets) const override {
    return pds_memory_estimate(vocabulary, targets, settings_);
  }
  SourcePaths sources() const override { return {"methods/pds.cpp"}; }
  bool is_cached(const MethodContext& context) const override {
    return context.cache.find(scores_key(context, describe(settings_), sources())).has_value();
  }
  const PdsSettings* pds_settings() const override { return &settings_; }

 private:
  PdsSettings settings_;
};

}  // namespace

std::unique_ptr<Method> make_pds(SettingsReader& settings) {
  return std::make_unique<PdsMethod>(settings);
}

}  // namespace pds
