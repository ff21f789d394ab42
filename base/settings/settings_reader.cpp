#include "base/settings/settings_reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace pds {
namespace {

template <class Number>
Number to_number(const Setting& setting, const std::string& text, Number least, Number most) {
  auto value = parse_number<Number>(text);
  // People write a large count as 1e4.
  if (const auto real = parse_number<double>(text);
      !value && real && *real == std::floor(*real) && std::abs(*real) < 0x1p53) {
    value = parse_number<Number>(fmt::format("{:.0f}", *real));
  }
  if (value && *value >= least && *value <= most) return *value;
  setting.fail(fmt::format("expected a {} from {} to {}, not '{}'",
                           std::is_integral_v<Number> ? "whole number" : "number", least, most,
                           text));
}

constexpr std::string_view kGlobCharacters = "*?[\\";

std::string escape_glob(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (kGlobCharacters.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace

std::string describe(const SettingList& settings) {
  std::string text;
  for (const auto& [key, value] : settings) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", key, value);
  }
  return text;
}

SettingsReader::SettingsReader(std::vector<Setting> settings, Origin origin)
    : given_(std::move(settings)), origin_(std::move(origin)) {}

void SettingsReader::offer(std::string key, std::string value) {
  offered_.push_back({std::move(key), {std::move(value)}, origin_});
}

SettingsReader SettingsReader::below(const std::string& prefix) const {
  SettingsReader part({}, origin_);
  for (const auto list : {&SettingsReader::given_, &SettingsReader::offered_}) {
    for (const auto& [key, values, origin] : this->*list) {
      if (key.starts_with(prefix))
        (part.*list).push_back({key.substr(prefix.size()), values, origin});
    }
  }
  return part;
}

void SettingsReader::adopt(const std::string& prefix, const SettingsReader& part) {
  for (const auto& key : part.known_) allow(prefix + key);
  for (const auto& key : part.missing_) missing_.push_back(prefix + key);
  for (const auto& [key, value] : part.used_)
    record(prefix + key, value, !part.changed_.contains(key));
  for (const auto& [key, path] : part.files_) files_[prefix + key] = path;
}

const Setting* SettingsReader::find(const std::string& key) const {
  for (const auto* settings : {&given_, &offered_}) {
    const auto last = std::find_if(settings->rbegin(), settings->rend(),
                                   [&](const Setting& setting) { return setting.key == key; });
    if (last != settings->rend()) return &*last;
  }
  return nullptr;
}

const Setting* SettingsReader::take(const std::string& key) {
  if (std::ranges::count(known_, key) == 0) known_.push_back(key);
  return find(key);
}

const Setting* SettingsReader::take_required(const std::string& key) {
  const Setting* setting = take(key);
  if (setting == nullptr) missing_.push_back(key);
  return setting;
}

void SettingsReader::record(const std::string& key, std::string value, bool is_default) {
  if (!is_default) changed_[key] = value;
  std::erase_if(used_, [&](const auto& used) { return used.first == key; });
  used_.emplace_back(key, std::move(value));
}

std::string SettingsReader::single(const Setting& setting, bool keep_unset) const {
  if (setting.values.size() > 1) setting.fail("expected one value, not a list");
  if (setting.values.empty()) setting.fail("has no value");
  return blame(setting.key, [&] { return expand_variables(setting.values[0], keep_unset); });
}

std::vector<std::string> SettingsReader::list(const Setting& setting) const {
  if (setting.values.empty()) setting.fail("has no value");
  std::vector<std::string> values;
  values.reserve(setting.values.size());
  for (const auto& value : setting.values) {
    values.push_back(blame(setting.key, [&] { return expand_variables(value); }));
  }
  return values;
}

template <class Number>
Number SettingsReader::number(const std::string& key, Number fallback, Number least, Number most) {
  const Setting* setting = take(key);
  const Number value = setting ? to_number(*setting, single(*setting), least, most) : fallback;
  record(key, fmt::to_string(value), value == fallback);
  return value;
}

template <class Number>
std::vector<Number> SettingsReader::numbers(const std::string& key,
                                            const std::vector<Number>& fallback, Number least,
                                            Number most) {
  std::vector<Number> values = fallback;
  if (const Setting* setting = take(key)) {
    values.clear();
    for (const auto& text : list(*setting)) {
      if (text.find_first_of(", ") != std::string::npos) {
        setting->fail(fmt::format("write a list as [1, 2, 3], not '{}'", text));
      }
      const Number value = to_number(*setting, text, least, most);
      if (std::ranges::count(values, value) > 0) setting->fail(text + " is listed twice");
      values.push_back(value);
    }
  }
  record(key, fmt::format("{}", fmt::join(values, ", ")), values == fallback);
  return values;
}

template int SettingsReader::number(const std::string&, int, int, int);
template double SettingsReader::number(const std::string&, double, double, double);
template std::uint32_t SettingsReader::number(const std::string&, std::uint32_t, std::uint32_t,
                                              std::uint32_t);
template std::uint64_t SettingsReader::number(const std::string&, std::uint64_t, std::uint64_t,
                                              std::uint64_t);
template std::vector<int> SettingsReader::numbers(const std::string&, const std::vector<int>&, int,
                                                  int);
template std::vector<std::uint64_t> SettingsReader::numbers(const std::string&,
                                                            const std::vector<std::uint64_t>&,
                                                            std::uint64_t, std::uint64_t);

bool SettingsReader::flag(const std::string& key, bool fallback) {
  bool value = fallback;
  if (const Setting* setting = take(key)) {
    const std::string text = to_lower(single(*setting));
    value = text == "true" || text == "yes" || text == "on";
    if (!value && text != "false" && text != "no" && text != "off") {
      setting->fail(fmt::format("expected true or false, not '{}'", text));
    }
  }
  record(key, fmt::to_string(value), value == fallback);
  return value;
}

std::string SettingsReader::text(const std::string& key, const std::string& fallback) {
  const Setting* setting = take(key);
  std::string value = setting ? single(*setting) : fallback;
  record(key, value, value == fallback);
  return value;
}

std::vector<std::string> SettingsReader::texts(const std::string& key,
                                               const std::vector<std::string>& fallback) {
  const Setting* setting = take(key);
  auto values = setting ? list(*setting) : fallback;
  if (!values.empty()) record(key, fmt::format("{}", fmt::join(values, ", ")), values == fallback);
  return values;
}

std::size_t SettingsReader::index_in(const std::string& key, const std::vector<std::string>& names,
                                     std::size_t fallback) {
  std::size_t index = fallback;
  if (const Setting* setting = take(key)) {
    const std::string text = single(*setting);
    index = std::ranges::find(names, to_lower(text), to_lower) - names.begin();
    if (index == names.size()) setting->fail(unknown_name("value", text, names));
  }
  record(key, names[index], index == fallback);
  return index;
}

std::filesystem::path SettingsReader::file(const std::string& key, bool may_be_absent) {
  const Setting* setting = take_required(key);
  if (setting == nullptr) return {};
  const std::string text = single(*setting, may_be_absent);
  auto path = text.starts_with("${") ? std::filesystem::path(text) : setting->origin.resolve(text);
  if (!may_be_absent && !std::filesystem::is_regular_file(path)) {
    setting->fail(fmt::format("there is no file {}", path.string()));
  }
  record(key, setting->values[0]);
  return files_[key] = path;
}

std::string SettingsReader::folder_or_name(const std::string& key) {
  const Setting* setting = take(key);
  if (setting == nullptr) return "";
  const std::string name = single(*setting);
  if (name.empty()) setting->fail("has no value");
  record(key, setting->values[0]);
  const auto path = setting->origin.resolve(name);
  std::error_code unknown;
  return std::filesystem::is_directory(path, unknown) ? std::filesystem::canonical(path).string()
                                                      : name;
}

SettingList SettingsReader::all_below(const std::string& prefix) {
  std::map<std::string, std::string> values;
  for (const Setting& setting : given_) {
    if (setting.key.starts_with(prefix))
      values[setting.key.substr(prefix.size())] = text(setting.key, "");
  }
  return {values.begin(), values.end()};
}

std::vector<std::string> SettingsReader::patterns(const std::string& key) {
  const Setting* setting = take_required(key);
  if (setting == nullptr) return {};
  // The name of the file's own folder is no pattern, whatever characters it has.
  const Origin escaped{escape_glob(setting->origin.file.string())};
  auto values = list(*setting);
  for (auto& value : values) {
    if (value == "-") continue;
    const auto path = setting->origin.resolve(value);
    const bool is_pattern =
        value.find_first_of(kGlobCharacters) != std::string::npos && !std::filesystem::exists(path);
    value = is_pattern ? escaped.resolve(value) : path;
  }
  record(key, fmt::format("{}", fmt::join(setting->values, ", ")));
  return values;
}

void SettingsReader::fail(const std::string& key, std::string_view problem) const {
  const Setting* setting = find(key);
  (setting ? *setting : Setting{key, {}, origin_}).fail(problem);
}

void SettingsReader::finish() const {
  for (const auto& setting : given_) {
    if (std::ranges::count(known_, setting.key) > 0) continue;
    const auto dot = setting.key.rfind('.');
    if (const auto parent = setting.key.substr(0, dot); std::ranges::count(known_, parent) > 0) {
      setting.origin.fail(parent + ": expected a value, not more keys");
    }
    setting.origin.fail(unknown_name("key", setting.key, known_));
  }
  if (!missing_.empty()) origin_.fail(fmt::format("the key '{}' is missing", missing_.front()));
}

}  // namespace pds
