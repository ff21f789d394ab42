#include "thesaurus/queries/synonyms/review.hpp"

#include "base/io/sheet.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/terms/terms.hpp"

namespace pds {

LemmaPair::LemmaPair(std::string_view a, std::string_view b)
    : first(std::min(a, b)), second(std::max(a, b)), keys(phrase_key(a), phrase_key(b)) {
  if (keys.second < keys.first) std::swap(keys.first, keys.second);
}

std::optional<bool> decision_in(const Sheet& sheet, const Record& row,
                                const std::filesystem::path& file) {
  const std::string mark = to_lower(sheet.cell(row, "decision"));
  if (mark.empty()) return std::nullopt;
  const bool accepts = is_any_of(mark, {"yes", "y", "1", "true", "accept", "keep", "ok"});
  if (!accepts && !is_any_of(mark, {"no", "n", "0", "false", "reject", "drop"}))
    throw error_at(
        file.string(), row.line,
        fmt::format("'{}' is no decision; write yes or no, or leave the cell empty", mark));
  return accepts;
}

Decisions read_review(const std::filesystem::path& file) {
  Decisions decisions;
  if (file.empty()) return decisions;
  const Sheet sheet(file, {"decision", "word", "synonym"});
  std::map<LemmaPair, std::uint64_t> lines;
  for (const Record& row : sheet.rows()) {
    const std::optional<bool> accepts = decision_in(sheet, row, file);
    if (!accepts) continue;
    const LemmaPair pair(to_lower(sheet.cell(row, "word")), to_lower(sheet.cell(row, "synonym")));
    if (pair.first.empty() || pair.first == pair.second)
      throw error_at(
          file.string(), row.line,
          "a decision needs a word and another as its synonym; fill in both, or remove the row");
    lines.emplace(pair, row.line);
    if (decisions.emplace(pair, *accepts).first->second != *accepts) {
      throw error_at(file.string(), row.line,
                     fmt::format("line {} decides the other way on {} and {}; keep one of the two",
                                 lines[pair], pair.first, pair.second));
    }
  }
  return decisions;
}

Decisions parse_decisions(const std::string& json) {
  if (json.empty()) return {};
  constexpr std::string_view kShape =
      R"(the decisions must be a JSON array of such as ["buy", "purchase", true])";
  // Refusing what is deeper while it is parsed keeps a short text from taking much memory.
  const auto is_shallow = [&](int depth, Json::parse_event_t, const Json&) {
    if (depth > 2) throw UsageError("{}", kShape);
    return true;
  };
  const Json rows = Json::parse(json, is_shallow, /*allow_exceptions=*/false);
  if (!rows.is_array()) throw UsageError("{}", kShape);
  Decisions decisions;
  for (const Json& row : rows) {
    if (!row.is_array() || row.size() != 3 || !row[0].is_string() || !row[1].is_string() ||
        !row[2].is_boolean())
      throw UsageError("{}", kShape);
    decisions[LemmaPair(to_lower(row[0].get<std::string>()), to_lower(row[1].get<std::string>()))] =
        row[2].get<bool>();
  }
  return decisions;
}

}  // namespace pds
