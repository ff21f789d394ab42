#include "methods/registry.hpp"

// pds-plus: the logarithm of PDS plus a second opinion, then the hubness step, then shared
// neighbours. The defaults were chosen on development data; docs/replication.md has the ablation.
namespace pds {
namespace {

constexpr int kDefaultWindow = 4;
constexpr int kHubness = 10;
constexpr int kSharedNeighbors = 20;
constexpr double kSharedWeight = 3;
constexpr double kMaxWeight = 1000;
constexpr int kMaxSharedNeighbors = 1000;

/// Another method's view of a pair. Its keys are below "TYPE."; "TYPE.weight: 0" switches it off.
struct Opinion {
  std::string type;
  double weight;
  SettingList defaults;
};

std::vector<Opinion> opinions() {
  return {{"ifv", 16, {{"window", "2"}, {"positional", "true"}}}, {"cbow", 0, {{"window", "5"}}}};
}

Blend make_pds_plus(SettingsReader& settings) {
  Blend blend("methods/pds_plus.cpp");
  const std::string seed = std::to_string(read_seed(settings));
  const std::string window = std::to_string(read_window(settings, kDefaultWindow));
  blend.add(1, make_part("pds", settings, "", {{"window", window}, {"seed", seed}}));

  for (Opinion& opinion : opinions()) {
    const std::string key = opinion.type + ".weight";
    if (opinion.weight == 0 && !settings.has(key)) {
      settings.allow(key);
      continue;
    }
    const double weight = settings.number(key, opinion.weight, 0.0, kMaxWeight);
    opinion.defaults.emplace_back("seed", seed);
    auto method = make_part(opinion.type, settings, opinion.type + ".", opinion.defaults);
    if (weight > 0) blend.add(weight, std::move(method));
  }
  settings.offer("hubness", std::to_string(kHubness));
  const int nearest = settings.number("shared.neighbors", kSharedNeighbors, 1, kMaxSharedNeighbors);
  blend.share_neighbors(nearest, settings.number("shared.weight", kSharedWeight, 0.0, kMaxWeight));
  return blend;
}

}  // namespace

extern const MethodType kPdsPlusMethod{"pds-plus", make_pds_plus};

}  // namespace pds
