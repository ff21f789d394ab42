#include "corpus/fields/path_fields.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pds {
namespace {

/// Without the last extension, if the file's name has one.
std::string_view without_extension(std::string_view path) {
  const std::size_t dot = path.find_last_of("./");
  const bool has_one = dot != std::string_view::npos && dot > 0 && path[dot] == '.';
  return has_one ? path.substr(0, dot) : path;
}

/// The year that `text` names, if it has exactly one run of four digits from 1400 to 2099.
std::optional<std::string> lone_year(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789";
  std::optional<std::string> year;
  for (std::size_t at = 0; (at = text.find_first_of(kDigits, at)) != std::string_view::npos;) {
    const std::string_view run = text.substr(at, text.find_first_not_of(kDigits, at) - at);
    at += run.size();
    const int number = run.size() == 4 ? parse_number<int>(run).value_or(0) : 0;
    if (number < 1400 || number > 2099) continue;
    if (year && year != run) return std::nullopt;
    year = run;
  }
  return year;
}

}  // namespace

std::string_view bare_name(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  for (const std::string_view packing : {".gz", ".bz2", ".xz", ".zst"}) {
    if (name.ends_with(packing)) name = without_extension(name);
  }
  return without_extension(name);
}

std::vector<std::string_view> endings_of(std::string_view path) {
  std::vector<std::string_view> forms = {{path.begin(), bare_name(path).end()}};
  for (const std::string_view longer : {without_extension(path), path}) {
    if (longer.size() > forms.back().size()) forms.push_back(longer);
  }
  return forms;
}

bool is_path_field(std::string_view name) {
  if (name.starts_with("folder")) return name == "folder" || parse_number<unsigned>(name.substr(6));
  return name == "year" || name == "filename";
}

PathPattern::PathPattern(std::string_view pattern)
    : literals_(1), slashes_(std::ranges::count(pattern, '/')) {
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '{' && pattern[at] != '}' && pattern[at] != '*') {
      literals_.back() += pattern[at];
      continue;
    }
    std::string name;
    if (pattern[at] != '*') {
      const std::size_t close = pattern.find_first_of("{}/", at + 1);
      if (pattern[at] == '{' && close != std::string_view::npos && pattern[close] == '}') {
        name = trim(pattern.substr(at + 1, close - at - 1));
      }
      if (name.empty() || std::ranges::count(names_, name) > 0) {
        throw UsageError(
            "a path pattern has each name once, in braces, as in '{{country}}_{{year}}.txt', not "
            "'{}'",
            pattern);
      }
      at = close;
    }
    if (!names_.empty() && literals_.back().empty()) {
      throw UsageError("in the path pattern '{}', put what separates two parts between them",
                       pattern);
    }
    names_.push_back(name);
    literals_.emplace_back();
  }
  if (std::ranges::all_of(names_, &std::string::empty)) {
    throw UsageError("the path pattern '{}' names no field; write one as in '{{year}}.txt'",
                     pattern);
  }
}

std::optional<Fields> PathPattern::match(std::string_view path) const {
  const auto parts = split(path, '/');
  if (parts.size() <= slashes_) return std::nullopt;
  const std::string_view whole(parts[parts.size() - 1 - slashes_].begin(), path.end());
  for (const std::string_view text : endings_of(whole)) {
    if (auto fields = match_whole(text)) return fields;
  }
  return std::nullopt;
}

// Taking each literal at its first place leaves the most for the rest, so no other need be tried.
// The text has as many slashes as the literals, so none is left for a name.
std::optional<Fields> PathPattern::match_whole(std::string_view text) const {
  if (!text.starts_with(literals_.front())) return std::nullopt;
  text.remove_prefix(literals_.front().size());
  if (!text.ends_with(literals_.back())) return std::nullopt;
  Fields fields;
  for (std::size_t at = 0; at < names_.size(); ++at) {
    const std::string& literal = literals_[at + 1];
    const std::size_t end = at + 1 == names_.size() ? text.rfind(literal) : text.find(literal);
    if (end == std::string_view::npos) return std::nullopt;
    if (!names_[at].empty()) fields.emplace_back(names_[at], text.substr(0, end));
    text.remove_prefix(end + literal.size());
  }
  return fields;
}

PathFields::PathFields(std::span<const std::string> files) {
  if (files.empty()) return;
  std::string_view shared = files.front();
  for (const std::string& file : files) {
    shared = {shared.begin(), std::ranges::mismatch(shared, file).in1};
  }
  shared_ = shared.rfind('/') + 1;
  // Some of a run of numbered files would seem to have years.
  const std::size_t dated = std::ranges::count_if(
      files, [&](const std::string& file) { return of(file).front().first == "year"; });
  has_years_ = 2 * dated >= files.size();
}

Fields PathFields::of(std::string_view file) const {
  Fields fields = {{"filename", std::string(bare_name(file))}};
  const auto parts = split(file, '/');
  for (std::size_t up = 1; up < parts.size(); ++up) {
    const std::string_view folder = parts[parts.size() - 1 - up];
    const bool is_shared = static_cast<std::size_t>(folder.data() - file.data()) < shared_;
    if ((up > 1 && is_shared) || folder.empty() || folder == "." || folder == "..") break;
    fields.emplace_back(up == 1 ? "folder" : fmt::format("folder{}", up), folder);
  }
  std::optional<std::string> year;
  for (const auto& [name, part] : fields) {
    if (has_years_ && !year) year = lone_year(part);
  }
  if (year) fields.emplace(fields.begin(), "year", *year);
  return fields;
}

}  // namespace pds
