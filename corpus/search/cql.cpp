// choice    = sequence {"|" sequence}
// sequence  = item {item}
// item      = ("[" [either] "]" | value | "(" choice ")") ["?" | "*" | "+" | "{" M ["," [N]] "}"]
// either    = both {"|" both}
// both      = condition {"&" condition}
// condition = "!" condition | "(" either ")" | attribute ("=" | "!=") value
// value     = a quoted regular expression ["%c"]

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/search/pattern.hpp"

namespace pds {
namespace {

class CqlParser {
 public:
  CqlParser(std::string_view text, const TokenTests& tests) : text_(text), tests_(tests) {}

  Pattern whole() {
    Pattern pattern = choice();
    if (next() != '\0') fail("a token such as [word=\"peace\"] is expected here");
    return pattern;
  }

 private:
  using Attribute = TokenTests::Attribute;

  /// After any spaces; 0 at the end.
  char next() {
    while (at_ < text_.size() && is_blank(text_[at_])) ++at_;
    return at_ < text_.size() ? text_[at_] : '\0';
  }
  bool take(char mark) { return next() == mark && (++at_, true); }
  void expect(char mark, std::string_view others = "") {
    if (!take(mark)) fail(fmt::format("{}{} is expected here", others, mark));
  }
  [[noreturn]] void fail(std::string_view problem) const {
    throw pattern_error(text_, at_, problem);
  }
  template <class Test>
  std::string_view take_while(const Test& test) {
    next();
    const std::size_t start = at_;
    while (at_ < text_.size() && test(text_[at_])) ++at_;
    return text_.substr(start, at_ - start);
  }

  Pattern choice() {
    Pattern all{.kind = Pattern::kChoice};
    do {
      Pattern& sequence = all.parts.emplace_back(Pattern{.kind = Pattern::kSequence});
      do {
        sequence.parts.push_back(item());
      } while (std::string_view("[(\"'").find(next()) != std::string_view::npos);
    } while (take('|'));
    return all;
  }

  Pattern item() {
    Pattern pattern;
    if (take('(')) {
      pattern = choice();
      expect(')');
    } else if (take('[')) {
      pattern = Pattern::of(next() == ']' ? any_token() : either());
      expect(']', "&, | or ");
    } else if (next() == '"' || next() == '\'') {
      pattern = Pattern::of(value(Attribute::kWord));
    } else {
      fail("a token such as [word=\"peace\"] is expected here");
    }
    repetition(pattern);
    return pattern;
  }

  void repetition(Pattern& pattern) {
    if (const char mark = next(); take('?') || take('*') || take('+')) {
      pattern.least = mark == '+' ? 1 : 0;
      pattern.most = mark == '?' ? 1 : Pattern::kAnyNumber;
    } else if (take('{')) {
      const std::size_t start = at_;
      const auto number = [&] { return parse_number<std::uint32_t>(take_while(is_digit)); };
      const auto least = number();
      pattern.most = pattern.least = least.value_or(0);
      if (take(',')) {
        const auto most = number();
        pattern.most = most ? *most : Pattern::kAnyNumber;
      }
      expect('}');
      if (pattern.most > 0 && pattern.least <= pattern.most) return;
      at_ = start;
      fail("write the least number of times and then the most, as in {0,2}");
    }
  }

  IdSet any_token() const {
    IdSet all(tests_.lexicon().tokens().size());
    all.invert();
    return all;
  }

  IdSet either() {
    IdSet tokens = both();
    while (take('|')) tokens |= both();
    return tokens;
  }

  IdSet both() {
    IdSet tokens = condition();
    while (take('&')) tokens &= condition();
    return tokens;
  }

  IdSet condition() {
    IdSet tokens;
    bool is_negated = take('!');
    if (is_negated) {
      tokens = condition();
    } else if (take('(')) {
      tokens = either();
      expect(')', "&, | or ");
    } else {
      const Attribute tested = attribute();
      is_negated = take('!');
      expect('=', is_negated ? "" : "!= or ");
      tokens = value(tested);
    }
    if (is_negated) tokens.invert();
    return tokens;
  }

  Attribute attribute() {
    const std::string_view name = take_while(is_alphanumeric);
    if (name == "word") return Attribute::kWord;
    if (name == "lemma") return Attribute::kLemma;
    if (name == "pos") return Attribute::kPos;
    at_ -= name.size();
    fail("word, lemma or pos is expected here");
  }

  IdSet value(Attribute tested) {
    const char quote = next();
    if (!take('"') && !take('\'')) fail("a value in straight quotes is expected here");
    const std::size_t start = at_;
    for (; at_ < text_.size() && text_[at_] != quote; ++at_) at_ += text_[at_] == '\\' ? 1 : 0;
    if (at_ >= text_.size()) throw pattern_error(text_, start - 1, "this quote is never closed");
    const std::string_view expression = text_.substr(start, at_++ - start);
    const bool ignores_case = take('%');
    if (ignores_case) expect('c');
    try {
      return tests_.matching(tested, expression, ignores_case);
    } catch (const UsageError& error) {
      throw pattern_error(text_, start, error.what());
    }
  }

  std::string_view text_;
  const TokenTests& tests_;
  std::size_t at_ = 0;
};

}  // namespace

bool is_cql(std::string_view text) {
  // A bracket on its own is a word like any other.
  text = trim(text);
  const std::size_t start = text.find_first_not_of("( ");
  return text.size() > 1 && start != std::string_view::npos && text[start] == '[' &&
         !text.starts_with("[/");
}

Pattern parse_cql(std::string_view text, const TokenTests& tests) {
  return CqlParser(text, tests).whole();
}

UsageError pattern_error(std::string_view text, std::size_t at, std::string_view problem) {
  const std::string before = printable(text.substr(0, at));
  return UsageError("the pattern is wrong: {}\n  {}\n  {}^", problem, printable(text),
                    std::string(display_width(before), ' '));
}

}  // namespace pds
