#include "thesaurus/queries/terminology/entry_review.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "base/io/sheet.hpp"
#include "base/text.hpp"
#include "corpus/terms/terms.hpp"
#include "thesaurus/queries/synonyms/review.hpp"

namespace pds {
namespace {

/// What a reviewer may correct, by column.
std::vector<std::pair<std::string, std::string>> entry_cells(const Term& term) {
  return {{"preferred", term.word.display},
          {"variants", listed(term.variants)},
          {"synonyms", listed(shown_synonyms(term))},
          {"definition", term.definition},
          {"source", term.source},
          {"broader", term.broader},
          {"related", listed(shown_related(term))}};
}

/// The words that the text has keep their frequencies and their sentences.
template <class Item, class WordOf>
void replace_words(std::vector<Item>& items, const std::vector<std::string>& given,
                   const Item& blank, const WordOf& word_of) {
  std::vector<Item> kept;
  for (const std::string& text : given) {
    const auto found = std::ranges::find(
        items, phrase_key(text), [&](Item& item) { return phrase_key(word_of(item).display); });
    Word& word = word_of(kept.emplace_back(found == items.end() ? blank : *found));
    if (found == items.end()) word.lemma = to_lower(text);
    word.display = text;
  }
  items = std::move(kept);
}

}  // namespace

std::string listed(const std::vector<std::string>& items) {
  return fmt::format("{}", fmt::join(items, "; "));
}

std::vector<std::string> shown_synonyms(const Term& term) {
  std::vector<std::string> shown;
  for (const StatedSynonym& stated : term.synonyms) shown.push_back(stated.synonym.display);
  return shown;
}

std::vector<std::string> shown_related(const Term& term) {
  std::vector<std::string> shown;
  for (const Word& word : term.related) shown.push_back(word.display);
  return shown;
}

std::optional<std::vector<std::string>> ReviewedEntry::list(std::string_view column) const {
  const auto cell = cells.find(column);
  if (cell == cells.end()) return std::nullopt;
  std::vector<std::string> items;
  for (const std::string_view item : split(cell->second, ';')) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
  return items;
}

std::vector<ReviewedEntry> read_entry_review(const std::filesystem::path& file) {
  if (file.empty()) return {};
  const Sheet sheet(file, {"decision", "term"});
  const std::vector<std::string> columns = sheet.columns();
  std::vector<ReviewedEntry> entries;
  std::map<std::pair<std::string, std::string>, std::uint64_t> lines;
  for (const Record& row : sheet.rows()) {
    const auto fault = [&](const std::string& what) {
      return error_at(file.string(), row.line, what);
    };
    const std::optional<bool> accepts = decision_in(sheet, row, file);
    ReviewedEntry entry{std::string(sheet.cell(row, "term")), "",
                        !accepts   ? ""
                        : *accepts ? "yes"
                                   : "no"};
    const bool is_whole = !entry.term.empty() && !sheet.cell(row, "preferred").empty();
    for (const auto& [column, unused] : entry_cells({})) {
      const std::string_view cell = sheet.cell(row, column);
      if (!cell.empty() || (is_whole && std::ranges::count(columns, column) > 0))
        entry.cells[column] = cell;
    }
    if (entry.term.empty()) entry.term = sheet.cell(row, "preferred");
    if (entry.term.empty() && !accepts) continue;
    if (entry.term.empty()) throw fault("a decision needs a term; fill it in, or remove the row");
    try {
      if (const std::string_view pos = sheet.cell(row, "pos"); !pos.empty())
        entry.pos = pos_name(parse_typed_pos(pos));
    } catch (const UsageError& error) {
      throw fault(error.what());
    }
    const std::pair key(phrase_key(entry.term), entry.pos);
    if (accepts && !lines.try_emplace(key, row.line).second) {
      throw fault(
          fmt::format("line {} decides on {} too; keep one of the two", lines[key], entry.term));
    }
    entries.push_back(std::move(entry));
  }
  return entries;
}

void write_entry_review(const std::vector<Term>& terms, const TextSink& sink) {
  std::vector<std::string> columns = {"decision", "term", "pos"};
  for (const auto& [column, unused] : entry_cells({})) columns.push_back(column);
  columns.insert(columns.end(), {"frequency", "example"});
  TableWriter table(columns, TableFormat::kCsv, sink);
  for (const Term& term : terms) {
    std::vector<TableCell> row = {term.decision, term.word.lemma, term.word.pos};
    for (const auto& [column, cell] : entry_cells(term)) row.emplace_back(cell);
    row.insert(row.end(), {cell_of(term.word.frequency), term.example});
    table.add_row(row);
  }
  table.finish();
}

void correct_entry(const ReviewedEntry& row, Term& term) {
  const auto correct = [&](std::string_view column, std::string& text) {
    if (const auto cell = row.cells.find(column); cell != row.cells.end()) text = cell->second;
  };
  const Term found = term;
  term.decision = row.decision;
  correct("preferred", term.word.display);
  correct("definition", term.definition);
  correct("source", term.source);
  // The text is not the source of a definition in the reviewer's own words.
  if (term.source == found.source && split_words(term.definition) != split_words(found.definition))
    term.source.clear();
  correct("broader", term.broader);
  term.variants = row.list("variants").value_or(term.variants);
  if (const auto given = row.list("synonyms")) {
    replace_words(term.synonyms, *given, {term.word, {.pos = term.word.pos}, "synonym"},
                  [](StatedSynonym& stated) -> Word& { return stated.synonym; });
  }
  if (const auto given = row.list("related"))
    replace_words(term.related, *given, {.pos = term.word.pos}, std::identity());
}

bool is_as_found(const ReviewedEntry& row, const Term& term) {
  return std::ranges::all_of(entry_cells(term), [&](const auto& found) {
    const auto cell = row.cells.find(found.first);
    return cell == row.cells.end() || split_words(cell->second) == split_words(found.second);
  });
}

}  // namespace pds
