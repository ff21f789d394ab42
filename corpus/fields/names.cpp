#include "corpus/fields/names.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {

std::string field_name(std::string_view written) {
  const std::string_view name = trim(written);
  if (is_any_of(name, {"left", "word", "right", "file", "line"})) return std::string(name) + '_';
  return std::ranges::all_of(name, is_ascii) ? std::string(name) : to_nfc(name);
}

std::string field_key(std::string_view written) {
  return field_name(to_lower(written));
}

std::string_view value_of(const Fields& fields, std::string_view name) {
  auto found = std::ranges::find(fields, name, &Fields::value_type::first);
  if (found == fields.end()) {
    found = std::ranges::find(fields, field_key(name),
                              [](const auto& field) { return field_key(field.first); });
  }
  return found == fields.end() ? std::string_view() : found->second;
}

std::size_t find_field(const std::vector<std::string>& names, std::string_view name) {
  auto found = std::ranges::find(names, field_key(name), field_key);
  if (found == names.end() && field_key(name) == "language")
    found = std::ranges::find(names, kLanguageField);
  if (found == names.end()) throw Error("{}", unknown_name("field", name, names));
  return found - names.begin();
}

bool names_a_time(std::string_view name) {
  std::string spaced;
  for (std::size_t at = 0; at < name.size(); ++at) {
    if (at > 0 && is_upper(name[at]) && is_lower(name[at - 1])) spaced += ' ';
    spaced += is_letter(name[at]) ? to_ascii_lower(name[at]) : ' ';
  }
  const std::vector<std::string_view> words = split_words(spaced);
  if (words.empty()) return false;
  return is_any_of(words.front(), {"date", "year", "timestamp"}) ||
         is_any_of(words.back(),
                   {"date", "year", "timestamp", "datetime", "pubdate", "created", "published",
                    "modified", "updated", "at", "utc", "datum", "jahr", "fecha"});
}

}  // namespace pds
