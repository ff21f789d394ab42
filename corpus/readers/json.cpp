#include <simdjson.h>

#include <algorithm>

#include "base/io/long_record.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/record_source.hpp"

namespace pds {
namespace {

/// A JSON value on each line.
class JsonRecords : public RecordSource {
 public:
  explicit JsonRecords(LineReader& lines) : lines_(lines) {
    lines.keep_unnormalised();
    // simdjson counts the document as a level.
    if (parser_.allocate(0, kMaxNesting + 1) != simdjson::SUCCESS) throw std::bad_alloc();
  }

  bool next(Document& record) override {
    for (std::string_view line; lines_.next(line);) {
      if (trim(line).empty()) continue;
      parse(line, lines_.line_number(), record);
      return true;
    }
    return false;
  }

 protected:
  void parse(std::string_view json, std::uint64_t line, Document& record) {
    record.line = line;
    record.fields.clear();
    simdjson::dom::element root;
    const simdjson::error_code error = parser_.parse(json.data(), json.size()).get(root);
    if (error == simdjson::DEPTH_ERROR)
      throw broken(line, fmt::format("is nested deeper than the limit of {}", kMaxNesting));
    if (error != simdjson::SUCCESS)
      throw broken(line, fmt::format("is not valid JSON ({})", reason(error)));
    if (!root.is_object() && !root.is_string())
      throw broken(line, "is neither an object nor a string");
    add(root.is_string() ? "text" : "", root, record);
  }

  Error broken(std::uint64_t line, std::string_view fault) const {
    return error_at(lines_.name(), line,
                    fmt::format("the record that starts here {}; mend or remove it", fault));
  }

  LineReader& lines_;

 private:
  static std::string_view reason(simdjson::error_code error) {
    switch (error) {
      case simdjson::UNCLOSED_STRING:
        return "a string is not closed";
      case simdjson::STRING_ERROR:
        return "a bad \\ escape, or half of a surrogate pair";
      case simdjson::UNESCAPED_CHARS:
        return "a tab or line break in a string is not escaped";
      case simdjson::NUMBER_ERROR:
        return "a number is malformed, or needs more than 64 bits";
      default:
        return "look for a missing comma, quote or bracket, or for NaN";
    }
  }

  /// A list of names or paragraphs is joined; one of objects stays JSON.
  static std::string text_of_value(simdjson::dom::element value) {
    if (value.is_string()) return std::string(trim(value.get_string().value_unsafe()));
    if (value.is_null()) return {};
    if (value.is_int64()) return std::to_string(value.get_int64().value_unsafe());
    if (value.type() == simdjson::dom::element_type::DOUBLE)
      return fmt::format("{}", value.get_double().value_unsafe());
    if (!value.is_array()) return simdjson::minify(value);
    std::string text;
    bool paragraphs = false;
    const simdjson::dom::array items = value.get_array().value_unsafe();
    for (const simdjson::dom::element item : items) {
      if (item.is_object() || item.is_array()) return simdjson::minify(value);
      const std::string part = text_of_value(item);
      paragraphs = paragraphs || wordiness_of(part) == Wordiness::kProse;
      if (!text.empty() && !part.empty()) text += paragraphs ? "\n\n" : "; ";
      text += part;
    }
    return text;
  }

  void add(std::string name, simdjson::dom::element value, Document& record) const {
    if (value.is_object()) {
      if (name.size() > kMaxFieldBytes)
        throw broken(record.line,
                     fmt::format("has a name longer than the limit of {} bytes", kMaxFieldBytes));
      const simdjson::dom::object members = value.get_object().value_unsafe();
      if (!name.empty()) name += '.';
      for (const auto& [key, member] : members) add(std::string(name).append(key), member, record);
      return;
    }
    std::string text = text_of_value(value);
    if (text.empty()) return;
    // Of two members with one name, JSON's usual readers keep the last.
    std::erase_if(record.fields, [&](const auto& field) { return field.first == name; });
    // The text is one more than the fields.
    if (record.fields.size() > kMaxDocumentFields)
      throw broken(record.line,
                   fmt::format("has more fields than the limit of {}", kMaxDocumentFields));
    record.fields.emplace_back(std::move(name), std::move(text));
  }

  simdjson::dom::parser parser_;
};

/// Finds where each record starts and ends, so that an array of any size is read in little memory
/// and its records have lines. What lies between those two places is the parser's to judge.
class JsonArrayRecords : public JsonRecords {
 public:
  using JsonRecords::JsonRecords;

  bool next(Document& record) override {
    if (!find_record()) return false;
    const std::uint64_t line = lines_.line_number();
    json_.clear();
    while (!take_record_part()) {
      if (json_.size() > LineReader::kMaxLineBytes) break;
      if (ends_line_) json_ += '\n';
      if ((ends_line_ && in_string_) || !lines_.next_piece(rest_, ends_line_))
        throw broken(line, "is not closed");
    }
    if (json_.size() > LineReader::kMaxLineBytes) {
      throw broken(
          line, fmt::format("is longer than the limit of {} MB", LineReader::kMaxLineBytes >> 20));
    }
    parse(json_, line, record);
    return true;
  }

 private:
  bool find_record() {
    for (;; rest_.remove_prefix(1)) {
      while (rest_.empty()) {
        if (lines_.next_piece(rest_, ends_line_)) continue;
        if (in_array_) throw lines_.error("the array is not closed; the file may be cut short");
        return false;
      }
      const char next = rest_.front();
      if (next == '{' || next == '"') return true;
      if (next == (in_array_ ? ']' : '[')) {
        in_array_ = !in_array_;
      } else if (!is_blank(next) && !(in_array_ && next == ',')) {
        const Error error = lines_.error("expected a JSON array of objects or strings");
        // An array of numbers, or of arrays, is sound.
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

std::unique_ptr<RecordSource> json_lines_records(LineReader& lines) {
  return std::make_unique<JsonRecords>(lines);
}

std::unique_ptr<RecordSource> json_records(LineReader& lines) {
  return std::make_unique<JsonArrayRecords>(lines);
}

}  // namespace pds
