#include "methods/registry.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"

namespace pds {

extern const MethodType kPdsMethod, kPdsPlusMethod, kIfvMethod, kCfvMethod, kCbowMethod,
    kSkipGramMethod, kVectorsMethod, kNeighborListsMethod;

namespace {

constexpr int kMaxHubness = 1000;

constexpr const MethodType* kMethods[] = {&kPdsMethod,     &kPdsPlusMethod,      &kIfvMethod,
                                          &kCfvMethod,     &kCbowMethod,         &kSkipGramMethod,
                                          &kVectorsMethod, &kNeighborListsMethod};

Blend make_of_type(const std::string& name, SettingsReader& settings) {
  const MethodType* type = find_method_type(name);
  if (type == nullptr) settings.fail("type", unknown_name("method", name, method_types()));
  return type->make(settings);
}

}  // namespace

std::vector<std::string> method_types() {
  std::vector<std::string> names;
  for (const MethodType* type : kMethods) names.emplace_back(type->name);
  return names;
}

const MethodType* find_method_type(std::string_view name) {
  const auto* found = std::ranges::find(kMethods, name, &MethodType::name);
  return found == std::end(kMethods) ? nullptr : *found;
}

ConfiguredMethod make_method(const std::string& type, SettingsReader settings) {
  auto method = std::make_unique<Blend>(make_of_type(type, settings));
  if (const int nearest = settings.number("hubness", 0, 0, kMaxHubness); nearest > 0) {
    method->correct_hubness(nearest);
  }
  settings.finish();
  return {type, settings.used(), settings.changed(), settings.files(), std::move(method)};
}

Blend make_part(const std::string& type, SettingsReader& whole, const std::string& prefix,
                const SettingList& defaults) {
  SettingsReader settings = whole.below(prefix);
  for (const auto& [key, value] : defaults) settings.offer(key, value);
  Blend part = make_of_type(type, settings);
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
