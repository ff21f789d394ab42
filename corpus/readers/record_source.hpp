#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/delimited.hpp"
#include "corpus/readers/format.hpp"

namespace pds {

/// The rows of a table, or the objects of a JSON file.
class RecordSource {
 public:
  virtual ~RecordSource() = default;
  /// Sets the line and the fields, which leave out empty values. False at the end.
  virtual bool next(Document& record) = 0;
};

/// An object a line. `lines` must outlive each of these.
std::unique_ptr<RecordSource> json_lines_records(LineReader& lines);
/// The elements of arrays, and objects that follow one another, over any number of lines.
std::unique_ptr<RecordSource> json_records(LineReader& lines);
/// CSV or TSV below a header, which is the first row that names `text_field` if one does.
std::unique_ptr<RecordSource> spreadsheet_records(LineReader& lines, const InputFile& input);
/// The same for the rows of a worksheet, whose cells it takes.
std::vector<Document> records_of_sheet(std::span<Record> rows, const std::string& name);

/// How much a value is like running text, rather than a name, a title or a code.
enum class Wordiness : std::uint8_t { kNone, kPhrase, kProse };
Wordiness wordiness_of(std::string_view value);

/// Whether a value is one word of ASCII and no sentence, as a file's name or a number is.
bool is_code(std::string_view value);

/// The name of the field that holds the text of records like those in `sample`: the one that the
/// settings name, else "text", else the only one that holds prose. Throws NoDocuments if none does.
std::string choose_text_field(std::span<const Document> sample, const InputFile& input);

}  // namespace pds
