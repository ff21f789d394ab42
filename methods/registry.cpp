#include "methods/registry.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"
#include "methods/blend.hpp"

namespace pds {

using MethodMaker = std::unique_ptr<Method>(SettingsReader&);

// Defined in methods/.
MethodMaker make_pds, make_pds_plus, make_ifv, make_cfv, make_cbow, make_skip, make_vectors,
    make_neighbors;

namespace {

constexpr int kMaxHubness = 1000;

constexpr std::pair<std::string_view, MethodMaker*> kMethods[] = {
    {"pds", make_pds},              // Probabilistic Distributional Similarity
    {"pds-plus", make_pds_plus},    // PDS with a second opinion and two corrections
    {"ifv", make_ifv},              // independent-feature vectors
    {"cfv", make_cfv},              // composite-feature vectors
    {"cbow", make_cbow},            // word2vec's continuous bag of words
    {"skip", make_skip},            // word2vec's skip-gram
    {"vectors", make_vectors},      // another system's vectors
    {"neighbors", make_neighbors},  // another system's neighbour lists
};

std::unique_ptr<Method> make_plain(const std::string& type, SettingsReader& settings) {
  const auto* entry =
      std::ranges::find_if(kMethods, [&](const auto& known) { return known.first == type; });
  if (entry == std::end(kMethods)) {
    settings.fail("type", unknown_name("method", type, method_types()));
  }
  return entry->second(settings);
}

}  // namespace

std::vector<std::string> method_types() {
  std::vector<std::string> types;
  for (const auto& [type, make] : kMethods) types.emplace_back(type);
  return types;
}

ConfiguredMethod make_method(const std::string& type, SettingsReader settings) {
  std::unique_ptr<Method> method = make_plain(type, settings);
  if (const int nearest = settings.number("hubness", 0, 0, kMaxHubness); nearest > 0) {
    auto blend = Blend::of(type, std::move(method));
    blend->correct_hubness(nearest);
    method = std::move(blend);
  }
  settings.finish();
  return {type, settings.used(), settings.changed(), settings.files(), std::move(method)};
}

std::unique_ptr<Method> make_part(const std::string& type, SettingsReader& whole,
                                  const std::string& prefix, const SettingList& defaults) {
  SettingsReader settings = whole.below(prefix);
  for (const auto& [key, value] : defaults) settings.offer(key, value);
  auto part = make_plain(type, settings);
  whole.adopt(prefix, settings);
  return part;
}

bool ConfiguredMethod::reads(std::string_view key) const {
  return std::ranges::any_of(settings, [&](const auto& setting) { return setting.first == key; });
}

std::uint64_t ConfiguredMethod::fingerprint() const {
  std::uint64_t hash = pds::fingerprint(type);
  for (const auto& [key, value] : changed) {
    const auto input = inputs.find(key);
    hash = pds::fingerprint(key, hash);
    hash = input == inputs.end() ? pds::fingerprint(value, hash)
                                 : fingerprint_file(input->second, hash);
  }
  return hash;
}

}  // namespace pds
