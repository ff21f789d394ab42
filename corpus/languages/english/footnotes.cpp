#include "corpus/languages/english/footnotes.hpp"

#include <algorithm>

#include "corpus/characters.hpp"
#include "corpus/languages/english/abbreviations.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// How far a rule looks to either side, in bytes, which keeps the search linear.
constexpr std::size_t kMarkerReach = 48;

/// The text next to a would-be marker, as a Skeleton.
std::string skeleton_text(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && is_ascii(c); })) {
    return std::string(text);
  }
  Skeleton skeleton;
  skeleton.assign(text);
  return skeleton.text;
}

/// What comes before a would-be marker: a word, then punctuation, then spaces. Any may be empty.
struct Lead {
  std::string word;
  std::string marks;
  bool spaced = false;
  bool word_is_whole = true;  ///< Not the end of "libc.so" or "a/b".

  Lead(std::string_view text, std::size_t at) {
    std::string before =
        skeleton_text(text.substr(at - std::min(at, kMarkerReach), std::min(at, kMarkerReach)));
    const auto take = [&](const auto& test) {
      std::string taken(std::find_if_not(before.rbegin(), before.rend(), test).base(),
                        before.end());
      before.resize(before.size() - taken.size());
      return taken;
    };
    spaced = !take(is_blank).empty();
    marks = take([](char c) { return is_any_of(c, ".,;:!?\"')]"); });
    word = take(is_alphanumeric);
    word_is_whole = before.empty() || !is_any_of(before.back(), "./\\_@=:");
  }

  bool is_prose_word(std::size_t shortest) const {
    return word_is_whole && word.size() >= shortest &&
           std::all_of(word.begin(), word.end(), is_letter);
  }
  bool has_stop() const { return marks.find_first_of(".,;:!?\"") != std::string::npos; }
};

/// The length of "4", "4,5" or "4-6, 9" at the start of the text; 0 for "04" or a year.
std::size_t note_numbers_length(std::string_view text, bool may_have_spaces) {
  constexpr std::size_t kMostDigits = 3;
  for (std::size_t length = 0, at = 0;;) {
    const std::size_t digits =
        std::find_if_not(text.begin() + at, text.end(), is_digit) - text.begin() - at;
    if (digits == 0) return length;
    if (digits > kMostDigits || text[at] == '0') return 0;
    length = at += digits;
    if (may_have_spaces && text.substr(at).starts_with(", ")) {
      at += 2;
    } else if (text.substr(at).starts_with("–")) {
      at += std::string_view("–").size();
    } else if (at < text.size() && is_any_of(text[at], ",-")) {
      ++at;
    }
  }
}

/// Words that name a number: "Fig.4", "eq.2".
bool is_label(std::string_view word) {
  return abbreviation_kind(word) != Abbreviation::kNone ||
         is_any_of(ascii_lower(word),
                   {"eq",    "eqn", "eqs", "tab",  "table", "figure", "sect", "ver", "version",
                    "pt",    "ex",  "ref", "refs", "rs",    "nr",     "pg",   "ep",  "res",
                    "app",   "exp", "num", "doc",  "add",   "corr",   "cl",   "ss",  "arts",
                    "paras", "max", "min", "www",  "stat",  "ct"});
}

/// A superscript that lost its format: digits right after a word's punctuation.
std::size_t bare_marker_length(std::string_view text, std::size_t at) {
  const Lead lead(text, at);
  if (lead.spaced || !lead.has_stop() || lead.marks.back() == ':') return 0;
  // A closing quote or bracket shows that the digits belong to nothing before them.
  const bool closed =
      lead.marks.size() > 1 && lead.marks.find_first_of("\"')") != std::string::npos;
  if (closed ? lead.word.empty()
             : lead.marks.size() > 1 || !lead.is_prose_word(2) || is_label(lead.word))
    return 0;
  const std::string_view rest = text.substr(at, kMarkerReach);
  const std::size_t length = note_numbers_length(rest, false);
  if (length == 0) return 0;
  const std::string after = skeleton_text(rest.substr(length));
  const std::size_t next = after.find_first_not_of(' ');
  if (next == std::string::npos) return length;
  if (next == 0) return 0;
  if (is_upper(after[next]) || is_any_of(after[next], "\"'(")) return length;
  // "the flood,4 which" has a marker, but "a citizen,21 years old" lacks a space.
  const std::string_view word = std::string_view(after).substr(next, after.find(' ', next) - next);
  const bool counts_nothing = is_any_of(
      word, {"which", "who", "whose", "that", "where",    "when",   "while",   "and",
             "but",   "or",  "so",    "as",   "although", "though", "because", "the",
             "a",     "an",  "it",    "he",   "she",      "we",     "they",    "is",
             "are",   "was", "were",  "has",  "have",     "had",    "with",    "including"});
  return counts_nothing ? length : 0;
}

std::size_t bracketed_marker_length(std::string_view text, std::size_t at) {
  const std::size_t close = text.substr(at, kMarkerReach).find(']');
  if (close == std::string_view::npos || close == 1) return 0;
  std::string_view inside = text.substr(at + 1, close - 1);
  if (inside.ends_with(" needed") || inside == "edit") return close + 1;
  for (const std::string_view prefix : {"note ", "Note ", "nb ", "n ", "^"}) {
    if (inside.starts_with(prefix) && inside != prefix) inside.remove_prefix(prefix.size());
  }
  const bool numbered = note_numbers_length(inside, true) == inside.size();
  if (!numbered && !(inside.size() == 1 && is_lower(inside[0]))) return 0;
  const Lead lead(text, at);
  const std::string after = skeleton_text(text.substr(at + close + 1, 4));
  if (!numbered) {  // "hurt.[a]", but not the altered quotations "[t]he" and "evolve[s]".
    const bool ends_word = after.empty() || !is_letter(after[0]);
    return ends_word && !lead.spaced && !lead.word.empty() &&
                   (lead.has_stop() || lead.marks.ends_with(']'))
               ? close + 1
               : 0;
  }
  const bool opens_text = at == 0;
  const bool follows_year = lead.word.size() == 4 && is_digit(lead.word[0]);
  const bool follows_word =
      lead.word_is_whole &&
      (lead.word.size() >= 3 ? is_letter(lead.word[0]) : lead.spaced && lead.word.size() == 2);
  const bool follows_bracket = !lead.marks.empty() && lead.marks.back() != ']';
  return opens_text || lead.has_stop() || follows_bracket || follows_word || follows_year
             ? close + 1
             : 0;
}

std::size_t superscript_digit_length(std::string_view text) {
  const char32_t c = first_character(text);
  if (c == U'¹' || c == U'²' || c == U'³') return 2;
  return c == U'⁰' || (c >= U'⁴' && c <= U'⁹') ? 3 : 0;
}

std::size_t superscript_marker_length(std::string_view text, std::size_t at) {
  std::size_t end = at;
  for (std::size_t next = at, digit = 0;
       (digit = superscript_digit_length(text.substr(next))) > 0;) {
    next = end = next + digit;
    for (const std::string_view joint : {",", "˒", "⁻", "–", "-"}) {
      if (next == end && text.substr(end).starts_with(joint)) next += joint.size();
    }
    if (end - at > kMarkerReach) return 0;
  }
  if (end == at) return 0;
  // Powers follow a number, a symbol or a unit; isotopes and ions have more after them.
  const std::string after = skeleton_text(text.substr(end, 4));
  if (!after.empty() && (is_alphanumeric(after[0]) || after[0] == kSymbol || after[0] == '+'))
    return 0;
  const Lead lead(text, at);
  const bool is_unit = is_any_of(
      lead.word, {"sin", "cos", "tan", "sec", "log", "chi", "inch", "mile", "metre", "meter"});
  const bool follows_word =
      lead.marks.find(']') == std::string::npos && lead.is_prose_word(3) && !is_unit;
  return !lead.spaced && (lead.has_stop() || follows_word) ? end - at : 0;
}

std::size_t marker_length(std::string_view text, std::size_t at) {
  const char c = text[at];
  if (c == '[') return bracketed_marker_length(text, at);
  if (c == '\xc2' || c == '\xe2') return superscript_marker_length(text, at);
  const bool may_be_bare = is_digit(c) && at >= 3 && !is_alphanumeric(text[at - 1]) &&
                           !is_blank(text[at - 1]) && !is_digit(text[at - 2]);
  return may_be_bare ? bare_marker_length(text, at) : 0;
}

}  // namespace

std::string_view find_footnote_marker(std::string_view text, std::size_t begin, std::size_t end) {
  for (std::size_t at = begin; at < end; ++at) {
    if (is_letter(text[at])) continue;
    std::size_t length = marker_length(text, at);
    if (length == 0) continue;
    // Markers come in rows: "[1][2]".
    while (text.substr(at + length).starts_with('[')) {
      const std::size_t more = bracketed_marker_length(text.substr(at + length), 0);
      if (more == 0) break;
      length += more;
    }
    return text.substr(at, length);
  }
  return {};
}

}  // namespace pds
