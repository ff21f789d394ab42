// The queries decide and decisions: the reader's marks on synonyms and on glossary entries.

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "base/json.hpp"
#include "base/settings/setting.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/terms/terms.hpp"
#include "thesaurus/edits/sheets.hpp"
#include "thesaurus/queries/query.hpp"
#include "thesaurus/queries/synonyms/review.hpp"

namespace pds {
namespace {

using Cells = std::map<std::string, std::string>;

std::vector<std::string> decided_sheets() {
  return {"synonyms", "glossary"};
}

/// "decision", and then those that tell the rows apart.
std::vector<std::string> needed_columns(std::string_view sheet) {
  if (sheet == "synonyms") return {"decision", "word", "synonym"};
  if (sheet == "glossary") return {"decision", "term"};
  throw UsageError("{}", unknown_name("sheet", sheet, decided_sheets()));
}

/// Of a pair in either order, or of a term and its part of speech.
template <class CellOf>
std::vector<std::string> key_of_row(const std::vector<std::string>& columns, const CellOf& cell) {
  std::vector<std::string> key;
  for (std::size_t i = 1; i < columns.size(); ++i) key.push_back(phrase_key(cell(columns[i])));
  std::ranges::sort(key);
  if (columns[1] == "term") key[0] += '/' + to_lower(cell(std::string("pos")));
  return key;
}

std::vector<Cells> parse_decided_rows(const DecideOptions& options) {
  constexpr std::size_t kMostCellBytes = 20'000;
  const std::vector<std::string> columns = needed_columns(options.sheet);
  const std::vector<std::string> of_entry = {"preferred", "variants", "synonyms", "definition",
                                             "source",    "broader",  "related"};
  std::vector<std::string> known = columns;
  if (options.sheet == "glossary") {
    known.emplace_back("pos");
    known.insert(known.end(), of_entry.begin(), of_entry.end());
  }
  const auto refuse = [&] {
    throw UsageError("the rows must be a JSON array of objects, with short texts for '{}'",
                     fmt::join(known, "', '"));
  };
  const auto is_shallow = [&](int depth, nlohmann::json::parse_event_t, const nlohmann::json&) {
    if (depth > 2) refuse();
    return true;
  };
  const auto parsed = nlohmann::json::parse(options.rows, is_shallow, /*allow_exceptions=*/false);
  if (!parsed.is_array()) refuse();
  std::vector<Cells> rows;
  for (const auto& object : parsed) {
    if (!object.is_object()) refuse();
    Cells& row = rows.emplace_back();
    for (const auto& [name, value] : object.items()) {
      if (!value.is_string() || std::ranges::count(known, name) == 0) refuse();
      const std::string& text = row[name] = value.get<std::string>();
      if (text.size() > kMostCellBytes || text.find('\0') != std::string::npos) refuse();
    }
    if (!row.contains("decision") || !is_any_of(row["decision"], {"yes", "no", ""}))
      throw UsageError("each row needs a 'decision' that is 'yes', 'no' or empty");
    const std::string first = phrase_key(row[columns[1]]);
    if (columns.size() == 2 && first.empty()) throw UsageError("a decision needs a term");
    if (columns.size() == 3 &&
        (first.empty() || is_any_of(phrase_key(row[columns[2]]), {"", first})))
      throw UsageError("a decision needs two different words");
    if (row.contains("pos") && !row["pos"].empty())
      row["pos"] = pos_name(parse_typed_pos(row["pos"]));
    // Beside that one, an empty cell removes what was found.
    if (row.contains("preferred") &&
        !std::ranges::all_of(of_entry, [&](const std::string& name) { return row.contains(name); }))
      throw UsageError("a row with 'preferred' is the whole entry, so give it '{}'",
                       fmt::join(of_entry, "', '"));
  }
  return rows;
}

}  // namespace

std::vector<SavedDecision> Thesaurus::decide(const DecideOptions& options) const {
  const std::vector<std::string> columns = needed_columns(options.sheet);
  std::vector<Cells> rows = parse_decided_rows(options);
  change_edits(folder(), options.sheet, columns, [&](Sheet& sheet) {
    std::map<std::vector<std::string>, std::vector<std::size_t>> places;
    for (std::size_t place = 0; place < sheet.rows().size(); ++place) {
      const auto cell = [&](std::string_view name) {
        return sheet.cell(sheet.rows()[place], name);
      };
      decision_in(sheet, sheet.rows()[place], edits_file(folder(), options.sheet));  // May throw.
      places[key_of_row(columns, cell)].push_back(place);
    }
    for (Cells& row : rows) {
      const auto given = [&](const std::string& name) {
        return row.contains(name) ? row[name] : "";
      };
      auto& own = places[key_of_row(columns, given)];
      const bool is_new = own.empty();
      if (is_new) {
        own = {sheet.rows().size()};
        sheet.rows().emplace_back();
      }
      for (const std::size_t place : own) {
        for (const auto& [name, text] : row) {
          if (is_new || name == "decision" || std::ranges::count(columns, name) == 0)
            sheet.set(sheet.rows()[place], name, text);
        }
      }
    }
  });
  return decisions(options.sheet);
}

std::vector<SavedDecision> Thesaurus::decisions(std::string_view sheet_name) const {
  const std::vector<std::string> columns = needed_columns(sheet_name);
  const std::filesystem::path file = edits_file(folder(), sheet_name);
  if (file.empty()) return {};
  const Sheet sheet(file, columns);
  std::vector<SavedDecision> marked;
  for (const Record& row : sheet.rows()) {
    if (const std::optional<bool> accepts = decision_in(sheet, row, file)) {
      marked.push_back({*accepts, std::string(sheet.cell(row, columns[1])),
                        std::string(columns.size() > 2 ? sheet.cell(row, columns[2]) : "")});
    }
  }
  return marked;
}

namespace queries {

template <>
Record record_of(const SavedDecision& one) {
  return {.columns = {{"decision", one.is_accepted ? "yes" : "no"},
                      {"word", one.word},
                      {"synonym", one.synonym}}};
}

namespace {

Option sheet_option(std::string& sheet) {
  return {.name = "sheet", .place = &sheet, .help = "Which review", .choices = decided_sheets()};
}

}  // namespace

Query decide() {
  const auto given = std::make_shared<DecideOptions>();
  return {.name = "decide",
          .help = "Save decisions on synonyms or glossary entries beside the thesaurus",
          .options = {{"rows", &given->rows, "JSON",
                       R"(Such as [{"decision": "no", "word": "buy", "synonym": "sell"}])",
                       kPositional | kRequired},
                      sheet_option(given->sheet)},
          .gives = "decisions",
          .saves = true,
          .answer = [given](const Thesaurus& thesaurus) {
            return list_answer("decisions", thesaurus.decide(*given));
          }};
}

Query decisions() {
  const auto given = std::make_shared<DecideOptions>();
  return {.name = "decisions",
          .help = "List the saved decisions on synonyms or glossary entries",
          .options = {sheet_option(given->sheet)},
          .gives = "decisions",
          .answer = [given](const Thesaurus& thesaurus) {
            return list_answer("decisions", thesaurus.decisions(given->sheet));
          }};
}

}  // namespace queries
}  // namespace pds
