#include <re2/re2.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "base/text.hpp"
#include "corpus/fields/names.hpp"
#include "corpus/readers/markdown_extensions.hpp"

namespace pds {
namespace {

/// Nested keys get dotted names, and the values of a list are joined. Aliases may repeat a node
/// without end, so there is only `room` for so many more bytes.
void add_yaml(const YAML::Node& node, const std::string& name, int depth, std::ptrdiff_t& room,
              Fields& fields) {
  constexpr int kDeepestField = 8;
  room -= 100 + std::ssize(name) + (node.IsScalar() ? std::ssize(node.Scalar()) : 0);
  if (room < 0 || depth > kDeepestField) return;
  if (node.IsScalar()) {
    // Pandoc's authors may be plain names, or have more to them.
    const std::string own = name == "author.name" ? "author" : name;
    const auto known = std::ranges::find(fields, own, &Fields::value_type::first);
    if (!is_utf8(own) || !is_utf8(node.Scalar())) return;
    if (known == fields.end()) return void(fields.emplace_back(own, node.Scalar()));
    known->second.append("; ").append(node.Scalar());
  }
  for (auto item = node.begin(); item != node.end() && room >= 0; ++item) {
    if (node.IsSequence()) add_yaml(*item, name, depth + 1, room, fields);
    if (node.IsMap())
      add_yaml(item->second, (name.empty() ? "" : name + '.') + item->first.Scalar(), depth + 1,
               room, fields);
  }
}

/// TOML's strings, numbers, dates and arrays are written as YAML's are, so only its keys differ.
std::string toml_as_yaml(std::span<const std::string_view> lines) {
  static const RE2 kTable(R"(\s*\[+\s*([\w.-]+)\s*\]+\s*(?:#.*)?)");
  static const RE2 kPair(R"re(\s*"?([\pL\w.-]+)"?\s*=\s*(.*))re");
  static const RE2 kTripleQuote("\"\"\"|'''");
  std::string yaml;
  std::string table;
  for (const std::string_view view : lines) {
    std::string line(view);
    RE2::GlobalReplace(&line, kTripleQuote, "\"");
    if (std::string key, value; RE2::FullMatch(line, kPair, &key, &value)) {
      yaml += fmt::format("{}{}: {}", table, key, value.starts_with('{') ? "" : value);
    } else if (RE2::FullMatch(line, kTable, &table)) {
      table += '.';
    } else {
      yaml.append("  ").append(line);
    }
    yaml += '\n';
  }
  return yaml;
}

}  // namespace

std::size_t read_front_matter(std::span<const std::string_view> lines, Document& document,
                              Remarks& remarks) {
  static const RE2 kKey(R"((?m)^["']?[\pL_][^\s:]*( \S+)?\s*:(\s|$))");
  constexpr std::ptrdiff_t kMostBytes = 256 << 10;
  const auto has_text = [](std::string_view line) { return !trim(line).empty(); };
  const auto fence = std::ranges::find_if(lines, has_text);
  if (fence == lines.end() || (trim(*fence) != "---" && trim(*fence) != "+++")) return 0;
  const auto end = std::find_if(fence + 1, lines.end(), [&](std::string_view line) {
    return trim(line) == trim(*fence) || (line.starts_with("...") && trim(line) == "...");
  });
  if (end == lines.end()) return 0;
  const bool is_toml = trim(*fence) == "+++";
  const std::string yaml =
      is_toml ? toml_as_yaml({fence + 1, end}) : std::string(fence[1].data(), end->data());
  // Without a key, it is prose between two rules.
  if (!RE2::PartialMatch(yaml, kKey)) return 0;
  Fields fields;
  std::string fault;
  std::ptrdiff_t room = kMostBytes - std::ssize(yaml);
  try {
    if (room >= 0) add_yaml(YAML::Load(yaml), "", 0, room, fields);
    if (room < 0) fault = "it is longer than the limit of 256 KB, or of 2,000 values";
  } catch (const YAML::Exception& error) {
    fault = printable(is_utf8(error.msg) ? error.msg : "bad characters");
  }
  if (!fault.empty()) {
    remarks.warn(
        "files with faulty front matter",
        fmt::format(
            "{}:{}: this front matter cannot be read ({}), so its fields are missing; mend it",
            document.file, fence - lines.begin() + 1, fault));
  }
  // A value that R computes, such as today's date, is not known.
  for (const auto& [name, value] : fields)
    add_field(document, name, value.starts_with("`r ") ? "" : value);
  add_date(document, std::string(value_of(document.fields, "date")));
  return end - lines.begin() + 1;
}

}  // namespace pds
