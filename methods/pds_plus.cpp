// pds-plus: the logarithm of PDS plus other methods' opinions, then steps that rerank. The defaults
// were chosen on development data; docs/method.md has the reasons.

#include "methods/pds_plus.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "base/text.hpp"
#include "baselines/word2vec/passes.hpp"
#include "corpus/characters.hpp"
#include "methods/registry.hpp"

namespace pds {
namespace {

constexpr std::uint32_t kPlusContexts = 2500;

/// The other text that it draws on.
enum class Outside { kNone, kBackground, kPretrained };

/// A method, whose opinion is added, or else a Step.
struct PlusRow {
  std::string name;
  SettingList defaults = {};
  bool is_used = true;
};

std::vector<PlusRow> pds_plus_rows(std::uint64_t tokens, Outside outside) {
  const auto by_size = std::bind_front(default_by_size, tokens);
  const std::string passes = std::to_string(std::max<std::uint64_t>(1, passes_for(tokens) * 2 / 3));
  // In less text than this, few words have several contexts to rest on.
  constexpr std::uint64_t kTokensForSupport = 20'000;
  constexpr std::uint64_t kTokensToPruneTrigrams = 100'000'000;

  std::vector<PlusRow> rows = {
      {"pretrained",
       {{"pretrained.model", "pretrained"},
        {"pretrained.window", "8"},
        {"pretrained.contexts", "16"},
        {"pretrained.exclude_observed", "true"},
        {"pretrained.temperature", by_size(3, 2)}},
       outside == Outside::kPretrained},
      {"pds",
       {{"window", "4"},
        {"temperature", by_size(6, 1)},
        {"contexts", std::to_string(kPlusContexts)},
        {"lm.prune", tokens < kTokensToPruneTrigrams ? "berkeley" : "0,0,1"}}},
      {"ifv",
       {{"ifv.weight", by_size(8, 16)},
        {"ifv.knee", "0.003"},
        {"ifv.window", "2"},
        {"ifv.positional", "true"}}},
      {"cbow",
       {{"cbow.weight", by_size(4, -2)},
        {"cbow.window", "5"},
        {"cbow.dimensions", "96"},
        {"cbow.negatives", "5"},
        {"cbow.passes", passes},
        {"cbow.reproducible", "true"}}},
      {"spelling", {{"spelling.weight", by_size(5, 1)}}},
      {"coordination", {{"coordination.weight", by_size(3, -1.5)}}},
      {"topic", {{"topic.weight", by_size(10, -5)}}},
      {"background", {}, outside == Outside::kBackground},
      {"sum"},
      {"hubness", {{"hubness", "10"}, {"hubness.weight", by_size(0.3, 1)}}},
      {"shared", {{"shared.weight", "2"}}},
      {"parts"},
      {"outside",
       {{"outside.weight",
         outside == Outside::kPretrained ? by_size(0.9, 0.7) : by_size(0.85, 0.3)}},
       outside != Outside::kNone},
      {"support", {{"min_support", tokens < kTokensForSupport ? "0" : "3"}}},
      {"embed"}};
  std::erase_if(rows, [](const PlusRow& row) { return !row.is_used; });
  return rows;
}

/// General English adds nothing to a pretrained model, so `auto` chooses no background beside one.
/// It reads a copy, since only the keys that are in use are recorded.
Outside outside_of(SettingsReader settings) {
  const std::string background = settings.text("background", "none");
  if (!settings.has("pretrained"))
    return background == "none" ? Outside::kNone : Outside::kBackground;
  if (background == "none" || background == "auto") return Outside::kPretrained;
  settings.fail("background",
                "pds-plus draws on a background or on a pretrained model, not on both; leave one "
                "of them out");
}

void offer_pds_plus(SettingsReader& settings, std::uint64_t tokens) {
  for (const PlusRow& row : pds_plus_rows(tokens, outside_of(settings))) {
    for (const auto& [key, value] : row.defaults) settings.offer(key, value);
  }
}

/// The keys of PDS are those of pds-plus itself, and the others' are below their names. A cosine
/// has the weight "NAME.weight", where 0 switches it off. The logarithm of a probability has its
/// temperature as its weight, which gives it the same scale at any temperature.
void add_opinion(Blend& blend, const PlusRow& row, std::uint64_t seed, SettingsReader& settings) {
  const std::string prefix = row.name == "pds" ? "" : row.name + '.';
  const auto has_default = [&](const char* key) {
    return std::ranges::count(row.defaults, prefix + key, &SettingList::value_type::first) > 0;
  };
  const bool is_cosine = has_default("weight");
  Method method = make_part(row.name, settings, prefix, {{"seed", std::to_string(seed)}});
  const double weight =
      settings.number(prefix + (is_cosine ? "weight" : "temperature"), 0.0, 0.0, kMaxWeight);
  const double knee = has_default("knee") ? settings.number(prefix + "knee", 0.0, 0.0, 1.0) : 0;
  const Weighting weighting{static_cast<float>(weight), method.gives_probabilities,
                            static_cast<float>(knee)};
  if (weight > 0 || !is_cosine) blend.add({row.name, weighting, std::move(method)});
}

/// Its scale does not matter, since the step `outside` sets that.
void add_outside_opinion(Blend& blend, const std::string& name, std::uint64_t seed,
                         SettingsReader& settings) {
  Method method = make_part(name, settings, name == "background" ? "" : name + '.',
                            {{"seed", std::to_string(seed)}});
  const Weighting weighting{.logarithm = method.gives_probabilities};
  blend.add({name, weighting, std::move(method), /*is_outside=*/true});
}

Blend make_pds_plus(SettingsReader& settings) {
  Blend blend(SourcePaths{"methods/pds_plus.cpp"});
  const std::uint64_t seed = read_seed(settings);
  settings.offer("pretrained.name", settings.folder_or_name("pretrained"));
  settings.allow("background");
  // Their defaults have been offered already, so the size does not matter.
  for (const PlusRow& row : pds_plus_rows(0, outside_of(settings))) {
    if (const Step* step = find_step(row.name)) {
      blend.add(*step, settings);
    } else if (is_any_of(row.name, {"pretrained", "background"})) {
      add_outside_opinion(blend, row.name, seed, settings);
    } else {
      add_opinion(blend, row, seed, settings);
    }
  }
  return blend;
}

/// Any setting may change the scale of what the network reads, except these: the seeds, which
/// background or pretrained model there is, how CBOW is trained or that it is left out, as in a
/// large corpus, and the paper's pruning or a sample as large as the default.
bool leaves_scale(std::string_view key, std::string_view value) {
  if (key == "cbow.weight") return value == "0";
  if (key == "lm.prune") return value == "berkeley";
  if (key == "contexts") return parse_number<std::uint32_t>(value) >= kPlusContexts;
  return key.ends_with("seed") || key.starts_with("cbow.") || key.starts_with("background") ||
         is_any_of(key, {"pretrained", "pretrained.name", "pretrained.revision",
                         "pretrained.precision", "other_text"});
}

}  // namespace

std::string default_by_size(std::uint64_t tokens, double small, double large) {
  const double size = std::clamp(std::log10(static_cast<double>(tokens) / 1e6) / 2, 0.0, 1.0);
  return fmt::to_string(std::max(0.0, std::round(20 * std::lerp(small, large, size)) / 20));
}

std::string why_no_confidence(std::string_view method, const SettingList& settings,
                              std::uint64_t tokens) {
  if (method != kPdsPlus) return "only pds-plus gives it; build it again with --method pds-plus";
  // Making the method with a pretrained model would look for that model.
  const SettingList plain = make_method(std::string(kPdsPlus), SettingsReader({}), tokens).settings;
  std::map<std::string, std::string> fitted(plain.begin(), plain.end());
  const auto has = [&](const char* key) {
    return std::ranges::count(settings, key, &SettingList::value_type::first) > 0;
  };
  const Outside outside = has("pretrained")   ? Outside::kPretrained
                          : has("background") ? Outside::kBackground
                                              : Outside::kNone;
  for (const PlusRow& row : pds_plus_rows(tokens, outside)) {
    for (const auto& [key, value] : row.defaults) fitted[key] = value;
  }
  SettingList others;
  for (const auto& [key, value] : settings) {
    if (!leaves_scale(key, value) && value != fitted[key]) others.emplace_back(key, value);
  }
  if (others.empty()) return "";
  return fmt::format(
      "confidence was fitted to the default settings, and not to {}; build it again without {}",
      describe(others), others.size() == 1 ? "that" : "those");
}

extern const MethodType kPdsPlusMethod{
    .name = kPdsPlus, .make_blend = make_pds_plus, .offer_for_size = offer_pds_plus};

}  // namespace pds
