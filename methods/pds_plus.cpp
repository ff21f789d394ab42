// pds-plus: the logarithm of PDS plus other methods' opinions, then the hubness step. The defaults
// were chosen on development data; docs/method.md has the reasons.

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "baselines/word2vec/passes.hpp"
#include "methods/registry.hpp"

namespace pds {
namespace {

constexpr int kDefaultWindow = 4;
constexpr int kSharedNeighbors = 20;
/// In less text than this, few words have several contexts to rest on.
constexpr std::uint64_t kTokensForSupport = 20'000;
constexpr double kSharedWeight = 2;
constexpr double kKnee = 0.003;
constexpr double kMaxWeight = 1000;
constexpr int kMaxSharedNeighbors = 1000;

/// A key whose best value differs between a corpus of a million tokens and one of 100 million.
/// A negative value makes a weight reach 0 before that.
struct SizedKey {
  const char* key;
  double small;
  double large;
};

void offer_pds_plus(SettingsReader& settings, std::uint64_t tokens) {
  // From 0 at a million tokens or fewer, to 1 at 100 million or more.
  const double size = std::clamp(std::log10(static_cast<double>(tokens) / 1e6) / 2, 0.0, 1.0);
  const auto offer = [&](std::initializer_list<SizedKey> keys) {
    for (const auto& [key, small, large] : keys) {
      const double value = std::max(0.0, std::round(20 * std::lerp(small, large, size)) / 20);
      settings.offer(key, fmt::format("{}", value));
    }
  };
  offer({{"temperature", 6, 1},
         {"ifv.weight", 8, 16},
         {"cbow.weight", 4, -2},
         {"spelling.weight", 5, 1},
         {"coordination.weight", 3, -1.5},
         {"topic.weight", 10, -5},
         {"hubness.weight", 0.3, 1}});
  if (settings.has("pretrained"))
    offer({{"scratch.weight", 0.1, 0.4},
           {"hubness.weight", 0.3, 0.8},
           {"cut.share", 0.5, 0},
           {"pretrained.temperature", 3, 2}});
  settings.offer("cbow.passes",
                 std::to_string(std::max<std::uint64_t>(1, passes_for(tokens) * 2 / 3)));
  settings.offer("hubness", "10");
  settings.offer("min_support", tokens < kTokensForSupport ? "0" : "3");
}

/// Another method's view of a pair. Its keys are below "TYPE."; "TYPE.weight: 0" switches it off.
struct Opinion {
  std::string type;
  SettingList defaults;
};

std::vector<Opinion> opinions() {
  return {{"ifv", {{"window", "2"}, {"positional", "true"}}},
          {"cbow",
           {{"window", "5"}, {"dimensions", "96"}, {"negatives", "5"}, {"reproducible", "true"}}},
          {"spelling", {}},
          {"coordination", {}},
          {"topic", {}}};
}

/// Times the temperature, the logarithm of PDS has the same scale at any temperature.
Blend make_pds_plus(SettingsReader& settings) {
  Blend blend("methods/pds_plus.cpp");
  const std::string seed = std::to_string(read_seed(settings));
  const std::string window = std::to_string(read_window(settings, kDefaultWindow));
  double scratch = 1;
  if (const std::string name = settings.folder_or_name("pretrained"); !name.empty()) {
    Blend part = make_part("pretrained", settings, "pretrained.", {{"name", name}, {"seed", seed}});
    const auto& used = settings.used();
    const auto temperature =
        std::ranges::find(used, "pretrained.temperature", &SettingList::value_type::first);
    blend.add(*parse_number<double>(temperature->second), std::move(part));
    scratch = settings.number("scratch.weight", 0.0, 0.0, kMaxWeight);
    const double cut = settings.number("cut.share", 0.0, 0.0, 1.0);
    if (scratch > 0) blend.mind_cut_words({static_cast<float>(cut), static_cast<float>(scratch)});
  }
  blend.add(scratch * read_temperature(settings),
            make_part("pds", settings, "", {{"window", window}, {"seed", seed}}));

  for (Opinion& opinion : opinions()) {
    const double weight = scratch * settings.number(opinion.type + ".weight", 0.0, 0.0, kMaxWeight);
    opinion.defaults.emplace_back("seed", seed);
    auto method = make_part(opinion.type, settings, opinion.type + ".", opinion.defaults);
    const double knee = opinion.type == "ifv" ? settings.number("ifv.knee", kKnee, 0.0, 1.0) : 0;
    if (weight > 0) blend.add(weight, std::move(method), knee);
  }
  const int nearest = settings.number("shared.neighbors", kSharedNeighbors, 1, kMaxSharedNeighbors);
  blend.share_neighbors(nearest, settings.number("shared.weight", kSharedWeight, 0.0, kMaxWeight));
  return blend;
}

}  // namespace

extern const MethodType kPdsPlusMethod{
    .name = "pds-plus", .make = make_pds_plus, .offer_for_size = offer_pds_plus};

}  // namespace pds
