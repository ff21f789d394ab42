#include "corpus/fields/condition.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"

namespace pds {
namespace {

/// Each sign of comparison has one of these.
constexpr std::string_view kSignBytes = "=<>~";

/// Whether `text` starts with the word, in any letter case.
bool starts_with_word(std::string_view text, std::string_view word) {
  if (ascii_lower(text.substr(0, word.size())) != word) return false;
  return text.size() == word.size() || is_blank(text[word.size()]) ||
         is_any_of(text[word.size()], "(\"");
}

/// The place of the space before the next "and" or "or", or else the end.
std::size_t next_joiner(std::string_view text, std::size_t from) {
  for (; from < text.size(); ++from) {
    const std::string_view after = text.substr(from + 1);
    if (is_blank(text[from]) && (starts_with_word(after, "and") || starts_with_word(after, "or")))
      return from;
  }
  return text.size();
}

/// Where a value without quotes ends: at an "and" or "or" that a comparison follows. So the value
/// of "title=War and Peace" is all three words.
std::size_t end_of_bare_value(std::string_view text) {
  const std::size_t last_sign = text.find_last_of(kSignBytes);
  if (last_sign == std::string_view::npos) return text.size();
  for (std::size_t at = next_joiner(text, 0); at < last_sign;) {
    const std::size_t next = next_joiner(text, at + 1);
    const std::string_view piece = text.substr(at + 1, next - at - 1);
    const std::string_view after = trim(piece.substr(starts_with_word(piece, "or") ? 2 : 3));
    if (after.find_first_of(kSignBytes) != std::string_view::npos ||
        after.find_first_of("(\"'") == 0)
      return at;
    at = next;
  }
  return text.size();
}

}  // namespace

bool FieldComparison::may_run_on() const {
  if (is_quoted) return false;
  const std::string spaced = ' ' + value;
  // A word processor curls the quotes that were typed.
  if (is_any_of(value.substr(0, 3), {"“", "„", "‘"}) || value.starts_with("«")) return true;
  return next_joiner(spaced, 0) < spaced.size() ||
         value.find_first_of("=<>~&|") != std::string::npos ||
         std::ranges::count(value, '(') != std::ranges::count(value, ')');
}

class Condition::Parser {
 public:
  explicit Parser(Condition& condition) : condition_(condition), rest_(condition.text_) {
    parse_any();
    if (!trim(rest_).empty()) fail("expected 'and', 'or' or the end");
  }

 private:
  void parse_any() {
    for (parse_all(); take_word("or"); condition_.steps_.push_back(Step::kOr)) parse_all();
  }

  void parse_all() {
    for (parse_one(); take_word("and"); condition_.steps_.push_back(Step::kAnd)) parse_one();
  }

  void parse_one() {
    if (!take("(")) return parse_comparison();
    if (++depth_ > kMaxDepth) fail(fmt::format("parentheses go over {} deep", kMaxDepth));
    parse_any();
    if (!take(")")) fail("expected ')'");
    --depth_;
  }

  void parse_comparison() {
    const char* start = rest_.data();
    FieldComparison comparison;
    const bool is_name_quoted = is_at_quote();
    const std::string quoted_name = is_name_quoted ? take_quoted() : "";
    comparison.field = FieldRef::parse(take_bytes(rest_.find_first_of("=<>~!")));
    if (comparison.field.name.empty() != is_name_quoted) fail("expected the name of a field");
    if (is_name_quoted) comparison.field.name = quoted_name;

    for (const std::string_view sign : {"==", "!=", "<=", ">=", "!~", "=", "<", ">", "~"}) {
      if (comparison.sign.empty() && take(sign)) comparison.sign = sign == "==" ? "=" : sign;
    }
    if (comparison.sign.empty() || rest_.find_first_of("=<>!") == 0)
      fail("expected one of = != < <= > >= ~ !~");

    comparison.is_quoted = is_at_quote();
    comparison.value = to_nfc(comparison.is_quoted ? take_quoted() : take_bare_value());
    if (comparison.value.empty() && comparison.sign != "=" && comparison.sign != "!=")
      fail("expected a value");
    comparison.text = trim({start, rest_.data()});
    condition_.comparisons_.push_back(std::move(comparison));
    condition_.steps_.push_back(Step::kCompare);
  }

  /// It may have parentheses of its own, in pairs.
  std::string take_bare_value() {
    std::size_t end = end_of_bare_value(rest_);
    int open = 0;
    for (std::size_t at = 0; at < end && depth_ > 0; ++at) {
      if (rest_[at] == '(') ++open;
      if (rest_[at] == ')' && --open < 0) end = at;
    }
    return std::string(trim(take_bytes(end)));
  }

  bool is_at_quote() const { return trim(rest_).find_first_of("\"'") == 0; }

  std::string take_quoted() {
    skip_space();
    const char quote = rest_.front();
    std::string text;
    for (std::size_t at = 1; at < rest_.size(); text += rest_[at++]) {
      if (rest_[at] != quote) continue;
      if (++at < rest_.size() && rest_[at] == quote) continue;
      take_bytes(at);
      return text;
    }
    fail("a quote is not closed");
  }

  void skip_space() { take_bytes(std::ranges::find_if_not(rest_, is_blank) - rest_.begin()); }

  std::string_view take_bytes(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool take(std::string_view sign) {
    skip_space();
    return rest_.starts_with(sign) && !take_bytes(sign.size()).empty();
  }

  bool take_word(std::string_view word) {
    skip_space();
    return starts_with_word(rest_, word) && !take_bytes(word.size()).empty();
  }

  [[noreturn]] void fail(std::string_view fault) const {
    const std::string_view rest = trim(rest_);
    throw UsageError(
        "in the condition '{:.200}', {} at {}. A condition is FIELD=VALUE or the like, as in "
        "'year<1900 and (author~Fontane or title=\"War and Peace\")'. Put a name or a value that "
        "has signs or quotes in double quotes, and write \"\" for one inside",
        condition_.text_, fault, rest.empty() ? "the end" : fmt::format("'{:.40}'", rest));
  }

  Condition& condition_;
  std::string_view rest_;
  int depth_ = 0;
};

Condition Condition::parse(std::string_view text) {
  Condition condition;
  condition.text_ = text;
  const Parser parser(condition);
  return condition;
}

std::vector<Truth> Condition::verdicts(const Judge& judge) const {
  std::vector<std::vector<Truth>> stack;
  auto comparison = comparisons_.begin();
  for (const Step step : steps_) {
    if (step == Step::kCompare) {
      stack.push_back(judge(*comparison++));
      continue;
    }
    const std::vector<Truth> right = std::move(stack.back());
    stack.pop_back();
    std::ranges::transform(stack.back(), right, stack.back().begin(), [&](Truth a, Truth b) {
      return step == Step::kAnd ? std::min(a, b) : std::max(a, b);
    });
  }
  return std::move(stack.back());
}

std::vector<Condition> parse_conditions(std::span<const std::string> texts) {
  std::vector<Condition> conditions;
  for (const std::string& text : texts) conditions.push_back(Condition::parse(text));
  return conditions;
}

bool is_condition(std::string_view text) {
  // A path may start with '~'.
  return text.find_first_of(kSignBytes, text.starts_with('~') ? 1 : 0) != std::string_view::npos;
}

std::string conjunction_of(std::span<const std::string> texts) {
  std::string all;
  for (const std::string& text : texts) {
    const bool needs_parentheses =
        texts.size() > 1 && ascii_lower(text).find(" or ") != std::string::npos;
    all.append(all.empty() ? "" : " and ").append(needs_parentheses ? '(' + text + ')' : text);
  }
  return all;
}

std::string in_quotes(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

std::string with_notation(std::string_view name, std::string_view notation) {
  const bool is_plain = name.find_first_of("=<>~!()\"'") == std::string_view::npos &&
                        next_joiner(name, 0) == name.size();
  return fmt::format("{}:{}", is_plain ? std::string(name) : in_quotes(name), notation);
}

}  // namespace pds
