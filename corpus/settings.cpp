#include "corpus/settings.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/fingerprint.hpp"

namespace pds {
namespace {

template <class Choice>
Choice parse_choice(std::string_view name, const std::vector<std::string>& names,
                    std::string_view what) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found != names.end()) return static_cast<Choice>(found - names.begin());
  std::string list;
  for (const std::string& known : names) list += (list.empty() ? "" : ", ") + known;
  throw UsageError("unknown {} '{}'; use one of {}", what, name, list);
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

std::string describe(const CorpusSettings& settings) {
  return fmt::format(
      "format={} min_count={} encoding={} line_ends={} tagging={} tagger={} sources={}",
      input_format_names()[static_cast<std::size_t>(settings.format)],
      settings.min_count == 0 ? "auto" : std::to_string(settings.min_count), settings.encoding,
      line_ends_names()[static_cast<std::size_t>(settings.line_ends)], settings.tagging,
      settings.tagger.empty() ? "built-in"
                              : fmt::format("{:016x}", fingerprint_file(settings.tagger)),
      settings.keep_sources);
}

std::uint64_t min_count_for(std::uint64_t words) {
  return std::max<std::uint64_t>(2, std::llround(std::sqrt(static_cast<double>(words)) / 100));
}

}  // namespace pds
