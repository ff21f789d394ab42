#include "methods/registry.hpp"

#include <algorithm>

#include "base/fingerprint.hpp"

namespace pds {

extern const MethodType kPdsMethod, kPdsPlusMethod, kIfvMethod, kCfvMethod, kCbowMethod,
    kSkipGramMethod, kVectorsMethod, kNeighborListsMethod, kPretrainedMethod, kMeanVectorsMethod,
    kSpellingMethod, kCoordinationMethod, kTopicMethod, kPythonMethod, kBackgroundMethod;

namespace {

/// Those of a method that does not choose its own.
constexpr std::string_view kUsualSteps[] = {"sum", "hubness", "parts", "support", "embed"};

constexpr const MethodType* kMethods[] = {
    &kPdsMethod,        &kPdsPlusMethod,     &kIfvMethod,       &kCfvMethod,
    &kCbowMethod,       &kSkipGramMethod,    &kVectorsMethod,   &kNeighborListsMethod,
    &kPretrainedMethod, &kMeanVectorsMethod, &kSpellingMethod,  &kCoordinationMethod,
    &kTopicMethod,      &kPythonMethod,      &kBackgroundMethod};

Blend with_usual_steps(const MethodType& type, SettingsReader& settings) {
  Blend blend;
  blend.add({std::string(type.name), {}, type.make(settings)});
  for (const std::string_view step : kUsualSteps) blend.add(*find_step(step), settings);
  return blend;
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

ConfiguredMethod make_method(const std::string& type, const SettingsReader& given,
                             std::uint64_t tokens) {
  SettingsReader settings = given;
  const MethodType* known = find_method_type(type);
  if (known == nullptr) settings.fail("type", unknown_name("method", type, method_types()));
  if (known->offer_for_size != nullptr) known->offer_for_size(settings, tokens);
  auto method =
      std::make_unique<Blend>(known->make_blend != nullptr ? known->make_blend(settings)
                                                           : with_usual_steps(*known, settings));
  settings.allow("other_text");
  const bool is_said_to = settings.has("other_text") && settings.flag("other_text", false);
  const bool saw_other_text = is_said_to || method->saw_other_text();
  settings.finish();
  return {type,  settings.used(), settings.changed(), settings.files(), std::move(method),
          given, tokens,          saw_other_text};
}

Method make_part(const std::string& type, SettingsReader& whole, const std::string& prefix,
                 const SettingList& defaults) {
  SettingsReader settings = whole.below(prefix);
  for (const auto& [key, value] : defaults) settings.offer(key, value);
  const MethodType* known = find_method_type(type);
  if (known == nullptr || known->make == nullptr) throw Error("{} is no plain method", type);
  Method part = known->make(settings);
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
