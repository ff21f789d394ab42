#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/sheet.hpp"
#include "thesaurus/edits/quotes.hpp"

// The sheet edits/senses.csv. docs/edits.md describes it.
namespace pds {

/// Gives a sense a pattern, a quoted use or a group. Without a sense, it is a use of that group.
struct SenseRow {
  std::string sense;
  std::string group;
  std::string pattern;
  QuotedUse use;
  /// As it was read, with any other cells.
  Record record;
};

/// Those that the sheet must have.
const std::vector<std::string>& sense_columns();
/// Whether the subject is what the text in the column "word" means.
bool names_subject(std::string_view word, const Subject& subject);

/// Moves the subject's rows out of the sheet. A wrong one is an error that names `file`.
std::vector<SenseRow> take_rows(Sheet& sheet, const Subject& subject, const std::string& file);
/// The uses of groups go below all other rows, which are those that people read.
void put_rows(Sheet& sheet, const Subject& subject, std::vector<SenseRow> rows);

}  // namespace pds
