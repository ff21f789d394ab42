#include "corpus/settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/settings/setting.hpp"

namespace pds {
namespace {

template <class Choice>
Choice parse_choice(std::string_view name, const std::vector<std::string>& names,
                    std::string_view what) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<Choice>(found - names.begin());
  throw UsageError("{}", unknown_name(what, name, names));
}

}  // namespace

const std::vector<std::string>& input_format_names() {
  static const std::vector<std::string> names = {
      "text", "tokens", "conllu", "vertical", "rcv1", "auto", "jsonl", "json",     "csv",
      "tsv",  "tei",    "html",   "markdown", "docx", "pdf",  "wiki",  "gutenberg"};
  return names;
}

InputFormat parse_input_format(std::string_view name) {
  return parse_choice<InputFormat>(name, input_format_names(), "input format");
}

const std::vector<std::string>& line_ends_names() {
  static const std::vector<std::string> names = {"auto", "space", "break"};
  return names;
}

LineEnds parse_line_ends(std::string_view name) {
  return parse_choice<LineEnds>(name, line_ends_names(), "meaning of line ends");
}

std::uint64_t min_count_for(std::uint64_t words) {
  return std::max<std::uint64_t>(2, std::llround(std::sqrt(static_cast<double>(words)) / 100));
}

}  // namespace pds
