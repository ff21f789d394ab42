#include "corpus/settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/settings/setting.hpp"

namespace pds {

const std::vector<std::string>& input_format_names() {
  static const std::vector<std::string> names = {
      "text", "tokens", "conllu",    "vertical", "rcv1", "auto",     "jsonl",
      "json", "csv",    "tsv",       "tei",      "html", "markdown", "docx",
      "pdf",  "wiki",   "gutenberg", "epub",     "jats", "subtitles"};
  return names;
}

InputFormat parse_input_format(std::string_view name) {
  const std::vector<std::string>& names = input_format_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw UsageError("{}", unknown_name("input format", name, names));
  return static_cast<InputFormat>(found - names.begin());
}

const std::vector<std::string>& line_ends_names() {
  static const std::vector<std::string> names = {"auto", "space", "break"};
  return names;
}

std::uint64_t min_count_for(std::uint64_t words) {
  return std::max<std::uint64_t>(2, std::llround(std::sqrt(static_cast<double>(words)) / 100));
}

}  // namespace pds
