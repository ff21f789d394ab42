#include "corpus/readers/json_values.hpp"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/record_source.hpp"

namespace pds {
namespace {

std::string_view reason_of(simdjson::error_code error) {
  switch (error) {
    case simdjson::UNCLOSED_STRING:
      return "a string is not closed";
    case simdjson::STRING_ERROR:
      return "a bad \\ escape";
    case simdjson::UNESCAPED_CHARS:
      return "a tab or line break in a string is not escaped";
    case simdjson::NUMBER_ERROR:
      return "a number is malformed";
    default:
      return "look for a missing comma, quote or bracket";
  }
}

/// Python's json module also writes NaN, Infinity, numbers of any length, and half of a surrogate
/// pair where a text was cut. They become null, strings and nothing.
std::string in_strict_json(std::string_view json) {
  static const RE2 kValue(R"(("(?:[^"\\]|\\.)*")|(NaN|-?Infinity)|(-?\d[\d.eE+-]*))");
  static const RE2 kEscape(R"((?i)(\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..|(\\.))");
  constexpr std::size_t kMostDigits = 18;
  std::string strict;
  re2::StringPiece rest(json.data(), json.size());
  const char* copied = json.data();
  for (std::string text, word, number; RE2::FindAndConsume(&rest, kValue, &text, &word, &number);
       copied = rest.data()) {
    strict.append(copied, rest.data() - text.size() - word.size() - number.size());
    RE2::GlobalReplace(&text, kEscape, R"(\1\2)");
    const bool is_long =
        number.size() > kMostDigits && number.find_first_of(".eE") == std::string::npos;
    strict += !word.empty() ? "null" : is_long ? '"' + number + '"' : text + number;
  }
  return strict.append(copied, json.data() + json.size());
}

/// A list of names, of tokens or of paragraphs is joined; one of objects stays JSON.
std::string text_of_value(JsonValue value, bool is_text) {
  if (value.is_string()) return std::string(trim(value.get_string().value_unsafe()));
  if (value.is_null()) return {};
  if (value.is_int64()) return std::to_string(value.get_int64().value_unsafe());
  if (value.type() == simdjson::dom::element_type::DOUBLE)
    return fmt::format("{}", value.get_double().value_unsafe());
  if (!value.is_array()) return simdjson::minify(value);
  std::vector<std::string> parts;
  std::size_t phrases = 0;
  bool has_prose = false;
  const simdjson::dom::array items = value.get_array().value_unsafe();
  for (const JsonValue item : items) {
    if (item.is_object() || (item.is_array() && !is_text)) return simdjson::minify(value);
    std::string part = text_of_value(item, is_text);
    if (part.empty()) continue;
    has_prose = has_prose || wordiness_of(part) == Wordiness::kProse;
    phrases += part.find(' ') != std::string::npos ? 1 : 0;
    parts.push_back(std::move(part));
  }
  const bool is_paragraphs = has_prose || (is_text && 2 * phrases >= parts.size());
  return fmt::format("{}", fmt::join(parts, is_paragraphs ? "\n\n" : is_text ? " " : "; "));
}

template <class Visit>
void for_each_string(JsonValue value, const Visit& visit) {
  if (value.is_string()) return visit(value.get_string().value_unsafe().data());
  if (value.is_array()) {
    const simdjson::dom::array items = value.get_array().value_unsafe();
    for (const JsonValue item : items) for_each_string(item, visit);
  } else if (value.is_object()) {
    const simdjson::dom::object members = value.get_object().value_unsafe();
    for (const auto& [key, member] : members) {
      visit(key.data());
      for_each_string(member, visit);
    }
  }
}

}  // namespace

JsonValues::JsonValues(const LineReader& lines, std::string text_field)
    : lines_(lines), text_field_(std::move(text_field)) {
  // simdjson counts the document as a level.
  if (parser_.allocate(0, kMaxNesting + 1) != simdjson::SUCCESS) throw std::bad_alloc();
}

Error JsonValues::broken(std::uint64_t line, std::string_view fault) const {
  return error_at(lines_.name(), line,
                  fmt::format("the record that starts here {}; mend or remove it", fault));
}

void JsonValues::parse(std::string_view json, std::uint64_t line, bool is_outermost) {
  line_ = line;
  is_outermost_ = is_outermost;
  JsonValue root;
  simdjson::error_code error = parser_.parse(json.data(), json.size()).get(root);
  if (error != simdjson::SUCCESS && error != simdjson::DEPTH_ERROR) {
    const std::string strict = in_strict_json(json);
    error = parser_.parse(strict.data(), strict.size()).get(root);
  }
  if (error == simdjson::DEPTH_ERROR)
    throw broken(line, fmt::format("is nested deeper than the limit of {}", kMaxNesting));
  if (error != simdjson::SUCCESS)
    throw broken(line, fmt::format("is not valid JSON ({})", reason_of(error)));
  if (!root.is_object() && !root.is_string() && !root.is_array())
    throw broken(line, "is neither an object nor a string");
  strings_.clear();
  if (is_outermost && json.find('\n') != std::string_view::npos) find_lines(json, root);
  JsonRows rows = is_outermost
                      ? rows_of_table(root, text_field_.empty() ? "text" : ascii_lower(text_field_))
                      : nullptr;
  is_outermost_ = is_outermost && !rows;
  if (!rows) {
    rows = [root, is_given = false](JsonRow& row) mutable {
      if (!is_given) row = row_of(root);
      return !std::exchange(is_given, true);
    };
  }
  levels_.push_back({std::move(rows)});
}

bool JsonValues::next(Document& record) {
  for (JsonRow row; !levels_.empty();) {
    if (!levels_.back().rows(row)) {
      levels_.pop_back();
      continue;
    }
    JsonRow flat;
    for (auto& [name, value] : row) flatten(std::move(name), value, flat);
    const std::string& path = levels_.back().path;
    const std::string name = list_in(flat, path);
    const auto list = std::ranges::find(flat, name, &JsonRow::value_type::first);
    record.fields = levels_.back().inherited;
    if (name.empty() || list == flat.end() || !list->second.is_array()) {
      add_fields(flat, path, record.fields);
      record.line = line_of(flat);
      return true;
    }
    JsonRows rows = rows_of_list(list->second);
    // Prose around the list would be taken for each record's own.
    std::erase_if(flat, [](const auto& cell) {
      return is_list_of_objects(cell.second) || prose_bytes(cell.second, "") > 200;
    });
    add_fields(flat, path, record.fields);
    levels_.push_back({std::move(rows), path + name + '.', std::move(record.fields)});
  }
  return false;
}

void JsonValues::flatten(std::string name, JsonValue value, JsonRow& flat) const {
  if (!value.is_object()) return void(flat.emplace_back(std::move(name), value));
  if (name.size() > kMaxFieldBytes)
    throw broken(line_,
                 fmt::format("has a name longer than the limit of {} bytes", kMaxFieldBytes));
  const simdjson::dom::object members = value.get_object().value_unsafe();
  if (!name.empty()) name += '.';
  for (const auto& [key, member] : members) flatten(std::string(name).append(key), member, flat);
}

std::string JsonValues::list_in(const JsonRow& row, const std::string& path) {
  if (const auto known = lists_.find(path); known != lists_.end()) return known->second;
  const std::string text_name = text_field_.empty() ? "text" : text_field_;
  std::size_t own = 0;
  std::size_t most = 0;
  std::string list;
  for (const auto& [name, value] : row) {
    const bool is_list = is_list_of_objects(value);
    if (!is_list && (ascii_lower(name) == ascii_lower(text_name) || path + name == text_name))
      return lists_[path] = "";
    // It may be short or missing in the first record.
    const bool is_usual_text =
        is_any_of(name, {"full_text", "selftext", "body", "content", "comment", "review"});
    if (text_field_.empty() && is_usual_text && (value.is_string() || value.is_null()))
      return lists_[path] = "";
    if (is_list && text_name.starts_with(path + name + '.')) return lists_[path] = name;
    const std::size_t bytes = prose_bytes(value, text_name);
    if (!is_list) own += bytes;
    if (is_list && bytes > most) std::tie(most, list) = std::tie(bytes, name);
  }
  if (own == 0 && most == 0) return "";
  // A title, or a word on what a whole file holds, is not the text.
  constexpr std::size_t kLongestTitle = 100;
  const bool is_wrapper = own < most && (own <= kLongestTitle || !text_field_.empty() ||
                                         (is_outermost_ && path.empty() && 10 * own < most));
  return lists_[path] = is_wrapper ? list : "";
}

void JsonValues::add_fields(const JsonRow& row, const std::string& path, Fields& fields) const {
  for (const auto& [own_name, value] : row) {
    // The text's field may be named with the lists that it is in, or without.
    const std::string& name =
        !path.empty() && path + own_name == text_field_ ? text_field_ : own_name;
    const bool is_text =
        text_field_.empty()
            ? is_any_of(name, {"text", "Text", "tokens", "words", "sentence", "sentences"})
            : name == text_field_;
    std::string text = text_of_value(value, is_text);
    // Of two members with one name, JSON's usual readers keep the last.
    if (!text.empty() || !path.empty())
      std::erase_if(fields, [&](const auto& field) { return field.first == name; });
    if (text.empty()) continue;
    // The text is one more than the fields.
    if (fields.size() > kMaxDocumentFields)
      throw broken(line_, fmt::format("has more fields than the limit of {}", kMaxDocumentFields));
    fields.emplace_back(name, std::move(text));
  }
}

void JsonValues::find_lines(std::string_view json, JsonValue root) {
  std::uint64_t line = line_;
  std::size_t at = 0;
  for_each_string(root, [&](const char* held) {
    for (; at < json.size() && json[at] != '"'; ++at) line += json[at] == '\n' ? 1 : 0;
    for (++at; at < json.size() && json[at] != '"'; ++at) at += json[at] == '\\' ? 1 : 0;
    ++at;
    if (strings_.empty() || strings_.back().second != line) strings_.emplace_back(held, line);
  });
}

/// That of its longest string, unless the row is the whole value.
std::uint64_t JsonValues::line_of(const JsonRow& row) const {
  if (strings_.empty() || (is_outermost_ && levels_.size() == 1)) return line_;
  std::string_view longest;
  for (const auto& [name, value] : row) {
    if (value.is_string() && value.get_string_length().value_unsafe() > longest.size())
      longest = value.get_string().value_unsafe();
  }
  const auto next = std::ranges::upper_bound(strings_, longest.data(), {},
                                             [](const auto& one) { return one.first; });
  return next == strings_.begin() ? line_ : next[-1].second;
}

}  // namespace pds
