#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/io/line_reader.hpp"
#include "corpus/document.hpp"
#include "corpus/readers/json_shapes.hpp"

namespace pds {

/// Parses the values of one file, each of which is a record, a table, or holds a list of records.
class JsonValues {
 public:
  /// `lines` is for messages, and must outlive this. `text_field` is as in the settings.
  JsonValues(const LineReader& lines, std::string text_field);

  /// `json` starts on `line`. It `is_outermost` if it is in no array and is no line of JSON Lines.
  void parse(std::string_view json, std::uint64_t line, bool is_outermost);
  /// The next record of that value; false if there is none.
  bool next(Document& record);

  Error broken(std::uint64_t line, std::string_view fault) const;

 private:
  /// A list that is being gone through, and the fields of the records around it.
  struct Level {
    JsonRows rows;
    std::string path;
    Fields inherited;
  };

  void flatten(std::string name, JsonValue value, JsonRow& flat) const;
  /// The name of the list that stands for this row, if one does.
  std::string list_in(const JsonRow& row, const std::string& path);
  void add_fields(const JsonRow& row, const std::string& path, Fields& fields) const;
  void find_lines(std::string_view json, JsonValue root);
  std::uint64_t line_of(const JsonRow& row) const;

  const LineReader& lines_;
  std::string text_field_;
  simdjson::dom::parser parser_;
  std::uint64_t line_ = 0;
  bool is_outermost_ = false;
  std::vector<Level> levels_;
  /// By path. The first record that shows it decides for all.
  std::map<std::string, std::string> lists_;
  /// Of a value that has several lines: where the parser holds each string, and its line.
  std::vector<std::pair<const char*, std::uint64_t>> strings_;
};

}  // namespace pds
