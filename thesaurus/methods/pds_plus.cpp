#include "thesaurus/methods/blend.hpp"
#include "thesaurus/registry.hpp"

// pds-plus: log PDS, plus a weighted sum of second opinions, then the hubness step.
namespace pds {
namespace {

constexpr int kWindow = 4;
constexpr int kHubness = 10;
constexpr double kMaxWeight = 1000;

/// Where the PDS term, whose keys are the method's own, differs from the paper's configuration.
SettingList pds_defaults() {
  return {};
}

/// Another method's view of a pair. Its keys are below "NAME."; "NAME.weight: 0" switches it off.
struct Opinion {
  std::string name;
  std::string type;
  double weight;
  SettingList defaults;
};

std::vector<Opinion> opinions() {
  return {
      {"pds2", "pds", 0, {{"window", "2"}}},
      {"cbow", "cbow", 4, {{"window", "5"}}},
      {"skip", "skip", 0, {{"window", "4"}}},
      {"ifv", "ifv", 0, {{"window", "2"}, {"positional", "true"}}},
      {"cfv", "cfv", 0, {{"window", "1"}}},
  };
}

}  // namespace

std::unique_ptr<Method> make_pds_plus(SettingsReader& settings) {
  auto blend = std::make_unique<Blend>(SourcePaths{"thesaurus/methods/pds_plus.cpp"});
  const std::string seed = std::to_string(read_seed(settings));
  SettingList own = pds_defaults();
  own.emplace_back("window", std::to_string(read_window(settings, kWindow)));
  own.emplace_back("seed", seed);
  blend->add("pds", 1, make_part("pds", settings, "", own));

  for (Opinion& opinion : opinions()) {
    const std::string key = opinion.name + ".weight";
    if (opinion.weight == 0 && !settings.has(key)) {
      settings.allow(key);
      continue;
    }
    const double weight = settings.number(key, opinion.weight, 0.0, kMaxWeight);
    opinion.defaults.emplace_back("seed", seed);
    auto method = make_part(opinion.type, settings, opinion.name + ".", opinion.defaults);
    if (weight > 0) blend->add(opinion.name, weight, std::move(method));
  }
  settings.offer("hubness", std::to_string(kHubness));
  return blend;
}

}  // namespace pds
