#pragma once

#include <cstdint>
#include <map>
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

/// An object a line. Each may also hold a list of records. `lines` must outlive each of these.
std::unique_ptr<RecordSource> json_lines_records(LineReader& lines, const std::string& text_field);
/// The elements of arrays, and objects that follow one another, over any number of lines.
std::unique_ptr<RecordSource> json_records(LineReader& lines, const std::string& text_field);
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

/// A field that was chosen for its prose, by the first records, may turn out to be only a title.
class TextFieldWatch {
 public:
  TextFieldWatch(std::span<const Document> sample, std::string chosen);
  /// Both throw if another field has the better claim by now.
  void look_at(const Document& record);
  void finish(const std::string& file) const;

 private:
  struct Rival {
    bool was_in_sample = false;
    std::uint64_t longer = 0;  ///< The records in which it has more prose than the chosen one.
  };

  std::string chosen_;
  std::map<std::string, Rival> rivals_;
  std::uint64_t records_ = 0;
};

}  // namespace pds
