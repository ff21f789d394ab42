#include <utility>

#include "base/io/long_record.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/json_values.hpp"
#include "corpus/readers/record_source.hpp"

namespace pds {
namespace {

/// A JSON value on each line.
class JsonRecords : public RecordSource {
 public:
  JsonRecords(LineReader& lines, const std::string& text_field)
      : lines_(lines), values_(lines, text_field) {
    lines.keep_unnormalised();
  }

  bool next(Document& record) final {
    while (!values_.next(record)) {
      if (!parse_next()) return false;
    }
    return true;
  }

 protected:
  virtual bool parse_next() {
    for (std::string_view line; lines_.next(line);) {
      if (trim(line).empty()) continue;
      values_.parse(line, lines_.line_number(), /*is_outermost=*/false);
      return true;
    }
    return false;
  }

  LineReader& lines_;
  JsonValues values_;
};

/// Finds where each record starts and ends, so that an array of any size is read in little memory
/// and its records have lines. What lies between those two places is the parser's to judge.
class JsonArrayRecords : public JsonRecords {
 public:
  using JsonRecords::JsonRecords;

 private:
  bool parse_next() override {
    if (!find_record()) return false;
    const std::uint64_t line = lines_.line_number();
    json_.clear();
    while (!take_record_part()) {
      if (json_.size() > LineReader::kMaxLineBytes) break;
      if (ends_line_) json_ += '\n';
      if ((ends_line_ && in_string_) || !lines_.next_piece(rest_, ends_line_))
        throw values_.broken(line, "is not closed");
    }
    if (json_.size() > LineReader::kMaxLineBytes) {
      throw values_.broken(
          line, fmt::format("is longer than the limit of {} MB", LineReader::kMaxLineBytes >> 20));
    }
    values_.parse(json_, line, !in_array_);
    return true;
  }

  bool find_record() {
    for (;; rest_.remove_prefix(1)) {
      while (rest_.empty()) {
        if (lines_.next_piece(rest_, ends_line_)) continue;
        if (in_array_) throw lines_.error("the array is not closed; the file may be cut short");
        return false;
      }
      const char next = rest_.front();
      if (next == '{' || next == '"' || (in_array_ && next == '[')) return true;
      if (next == (in_array_ ? ']' : '[')) {
        in_array_ = !in_array_;
      } else if (!is_blank(next) && !(in_array_ && next == ',')) {
        const Error error = lines_.error("expected a JSON array of objects or strings");
        // An array of numbers is sound.
        if (in_array_ && json_.empty()) throw NoDocuments("without prose", error);
        throw Error(error);
      }
    }
  }

  /// Moves the part of the record that is in `rest_` to `json_`; true if that ends it.
  bool take_record_part() {
    std::size_t size = 0;
    bool ended = false;
    while (size < rest_.size() && !ended) {
      const char next = rest_[size++];
      if (std::exchange(escaped_, false)) continue;
      escaped_ = in_string_ && next == '\\';
      if (next == '"') in_string_ = !in_string_;
      if (in_string_) continue;
      if (next == '{' || next == '[') ++depth_;
      if (next == '}' || next == ']') --depth_;
      ended = depth_ == 0;
    }
    require_room_for_record(lines_.name(), json_.size(), json_.size() + size);
    json_ += rest_.substr(0, size);
    rest_.remove_prefix(size);
    return ended;
  }

  std::string_view rest_;
  bool ends_line_ = false;
  std::string json_;
  int depth_ = 0;
  bool in_array_ = false;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace

std::unique_ptr<RecordSource> json_lines_records(LineReader& lines, const std::string& text_field) {
  return std::make_unique<JsonRecords>(lines, text_field);
}

std::unique_ptr<RecordSource> json_records(LineReader& lines, const std::string& text_field) {
  return std::make_unique<JsonArrayRecords>(lines, text_field);
}

}  // namespace pds
