#include "thesaurus/edits/sense_rows.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "corpus/terms/terms.hpp"
#include "thesaurus/queries/lookup.hpp"

namespace pds {
namespace {

std::string_view fault_of_row(const SenseRow& row) {
  const bool has_quote = !row.use.quote.empty();
  if (has_quote && !is_marked_quote(row.use.quote))
    return "put the word of the quote in square brackets, and nothing else";
  if (row.sense.empty())
    return row.group.empty() || !has_quote ? "this row has no sense; name one, or remove it" : "";
  return row.group.empty() && row.pattern.empty() && !has_quote
             ? "this sense has no example; give it a pattern or a quote"
             : "";
}

/// In a build without tags, a noun's rows and a verb's are one word's, and both count groups
/// from 1.
void keep_groups_apart(const Sheet& sheet, std::vector<SenseRow>& rows) {
  std::map<std::string, std::string> word_of_group;
  for (SenseRow& row : rows) {
    const std::string word(sheet.cell(row.record, "word"));
    while (!row.group.empty() && word_of_group.try_emplace(row.group, word).first->second != word)
      row.group += 'b';
  }
}

}  // namespace

const std::vector<std::string>& sense_columns() {
  static const std::vector<std::string> kColumns = {"word", "sense"};
  return kColumns;
}

bool names_subject(std::string_view word, const Subject& subject) {
  const std::string token = subject.word().token();
  if (word == token) return true;
  if (word.starts_with('[') || token.starts_with('[')) return false;
  const ThesaurusIndex& index = subject.thesaurus().index();
  if (const auto entries = find_readings(index, word, ""); !entries.empty())
    return entries.front() == subject.id();
  // A later build may have no tags, or no entry for it.
  const auto [lemma, pos] = split_token(word);
  const auto [own_lemma, own_pos] = split_token(token);
  return phrase_key(lemma) == phrase_key(own_lemma) && (own_pos == Pos::kNone || own_pos == pos);
}

std::vector<SenseRow> take_rows(Sheet& sheet, const Subject& subject, const std::string& file) {
  std::map<std::string, bool> is_its;
  std::vector<SenseRow> taken;
  std::vector<Record> others;
  for (Record& record : sheet.rows()) {
    const auto cell = [&](std::string_view name) { return std::string(sheet.cell(record, name)); };
    const std::string word = cell("word");
    if (word.empty()) throw error_at(file, record.line, "this row has no word; fill that in");
    if (!is_its.contains(word)) is_its[word] = names_subject(word, subject);
    if (!is_its[word]) {
      others.push_back(std::move(record));
      continue;
    }
    taken.push_back(
        {cell("sense"), cell("group"), cell("pattern"), {cell("quote"), cell("source")}, record});
    if (const std::string_view fault = fault_of_row(taken.back()); !fault.empty())
      throw error_at(file, record.line, fault);
  }
  sheet.rows() = std::move(others);
  keep_groups_apart(sheet, taken);
  return taken;
}

void put_rows(Sheet& sheet, const Subject& subject, std::vector<SenseRow> rows) {
  for (SenseRow& row : rows) {
    Record& record = sheet.rows().emplace_back(std::move(row.record));
    if (record.cells.empty()) sheet.set(record, "word", subject.word().token());
    sheet.set(record, "sense", row.sense);
    sheet.set(record, "group", row.group);
    sheet.set(record, "pattern", row.pattern);
    sheet.set(record, "quote", row.use.quote);
    sheet.set(record, "source", row.use.source);
  }
  std::stable_partition(sheet.rows().begin(), sheet.rows().end(),
                        [&](const Record& row) { return !sheet.cell(row, "sense").empty(); });
}

}  // namespace pds
