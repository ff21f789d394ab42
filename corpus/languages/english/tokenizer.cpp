#include <algorithm>

#include "corpus/characters.hpp"
#include "corpus/languages/english/abbreviations.hpp"
#include "corpus/languages/english/english.hpp"
#include "corpus/languages/english/footnotes.hpp"
#include "corpus/languages/english/lemmatizer.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::size_t kLongestMailbox = 64;
constexpr std::size_t kLongestFusedWord = 8;

/// The length of the second of two words that are written as one ("cannot", "dont"), or 0.
std::size_t fused_ending(std::string_view word) {
  if (word.size() > kLongestFusedWord || word.size() < 4) return 0;
  const char last = to_ascii_lower(word.back());
  const char before = to_ascii_lower(word[word.size() - 2]);
  const bool may_be_fused = (last == 't' && (before == 'n' || before == 'o')) ||
                            (last == 'a' && (before == 'n' || before == 't')) ||
                            (last == 's' && before == 't' && word.size() == 5);
  if (!may_be_fused) return 0;
  const std::string lower = ascii_lower(word);
  if (lower == "cannot") return 3;
  if (is_any_of(lower, {"thats", "whats"})) return 1;
  return is_any_of(lower, {"gonna", "wanna", "gotta", "dont", "didnt", "doesnt", "cant", "isnt",
                           "wasnt", "arent", "havent", "wouldnt", "couldnt", "shouldnt"})
             ? 2
             : 0;
}

bool is_clitic(std::string_view letters) {
  return is_any_of(ascii_lower(letters), {"s", "m", "d", "ll", "re", "ve"});
}

bool is_bound_prefix(std::string_view word) {
  return is_any_of(ascii_lower(word),
                   {"e",     "non",   "pre",   "anti",    "re",    "mid",  "post", "co",
                    "over",  "pro",   "multi", "ex",      "sub",   "semi", "neo",  "un",
                    "micro", "inter", "intra", "counter", "socio", "vice", "de",   "bi"});
}

/// Splits a run of characters without spaces, given as ASCII or as its Skeleton.
class RunSplitter {
 public:
  RunSplitter(std::string_view run, bool number_follows)
      : run_(run), number_follows_(number_follows) {}

  /// Calls `emit(begin, end)` for each token.
  template <class Emit>
  void split(const Emit& emit) const {
    for (std::size_t begin = 0, end = 0; begin < run_.size(); begin = end) {
      if (at(begin) == ' ') {
        end = begin + 1;
      } else if (!is_alphanumeric(at(begin))) {
        emit(begin, end = symbol_end(begin));
      } else if (end = address_end(begin); end > begin) {
        emit(begin, end);
      } else {
        end = word_end(begin);
        const std::size_t cut = end - second_word_length(slice(begin, end));
        if (cut == end && takes_full_stop(begin, end)) {
          emit(begin, ++end);
          continue;
        }
        emit(begin, cut);
        if (cut < end) emit(cut, end);
      }
    }
  }

 private:
  char at(std::size_t index) const { return index < run_.size() ? run_[index] : ' '; }
  std::string_view slice(std::size_t begin, std::size_t end) const {
    return run_.substr(begin, end - begin);
  }
  template <class Test>
  std::size_t skip(std::size_t index, const Test& test) const {
    while (index < run_.size() && test(run_[index])) ++index;
    return index;
  }

  /// The end of the web or mail address at `begin`, or `begin`.
  std::size_t address_end(std::size_t begin) const {
    const std::size_t letters = skip(begin, is_letter);
    std::size_t end = begin;
    if (run_.substr(letters).starts_with("://") || run_.substr(begin).starts_with("www.")) {
      end = skip(begin, [](char c) { return c > ' ' && !is_any_of(c, "<>\"[]"); });
    } else if (const std::size_t sign = run_.substr(begin, kLongestMailbox).find('@');
               sign != std::string_view::npos) {
      const auto in_address = [](char c) { return is_alphanumeric(c) || is_any_of(c, "._-+"); };
      if (skip(begin, in_address) == begin + sign) end = skip(begin + sign + 1, in_address);
    }
    while (end > begin && is_any_of(at(end - 1), ".,;:!?)'-")) --end;
    return end;
  }

  /// The end of the letters and digits at `begin`, with the marks that join more to them.
  std::size_t word_end(std::size_t begin) const {
    std::size_t part = begin;
    std::size_t end = skip(begin, is_alphanumeric);
    while (is_alphanumeric(at(end + 1))) {
      const std::size_t next = skip(end + 1, is_alphanumeric);
      if (!joins(slice(part, end), at(end), slice(end + 1, next), next)) break;
      part = end + 1;
      end = next;
    }
    return end;
  }

  /// Whether `mark` makes one token of `left` and `right`, which ends at `next`.
  bool joins(std::string_view left, char mark, std::string_view right, std::size_t next) const {
    const bool digits = is_digit(left.back()) && is_digit(right.front());
    switch (mark) {
      case '.':  // Not "end.The", where a space is missing.
        return !is_upper(right.front()) || right.size() == 1 || !is_lower(right[1]);
      case ',':
        return digits && right.size() >= 3 && is_digit(right[2]) &&
               (right.size() == 3 || !is_digit(right[3]));
      case ':':
      case '/':
        return digits;
      case '-':  // Telephone numbers and dates, but not ranges.
        if (!digits) return is_bound_prefix(left) && !inside_phrase(left, right);
        return (left.size() == 3 && right.size() == 4) ||
               (at(next) == '-' && is_digit(at(next + 1))) || follows_hyphen(left);
      case '&':
        return is_upper(left.back()) && is_upper(right.front());
      case '\'':
      case '`':
      case '_':
        return true;
      default:
        return false;
    }
  }

  /// Whether a would-be prefix is a word of "year-over-year" or "over-the-counter".
  bool inside_phrase(std::string_view prefix, std::string_view rest) const {
    const std::size_t begin = prefix.data() - run_.data();
    return ascii_lower(prefix) == "over" && (rest == "the" || (begin > 0 && at(begin - 1) == '-'));
  }

  /// Whether digits and a hyphen come before this part of the run.
  bool follows_hyphen(std::string_view part) const {
    const std::size_t begin = part.data() - run_.data();
    return begin >= 2 && at(begin - 1) == '-' && is_digit(at(begin - 2));
  }

  /// The length of the clitic ("n't", "'s") or unit ("10am") that ends a word, or 0.
  static std::size_t second_word_length(std::string_view word) {
    const std::size_t apostrophe = word.find_last_of("'`");
    if (apostrophe != std::string_view::npos) {
      if (is_digit(word[apostrophe - 1])) return 0;
      if (apostrophe + 2 == word.size() && to_ascii_lower(word.back()) == 'd') {
        const std::string_view stem = word.substr(0, apostrophe);
        if (takes_elided_past(stem.substr(stem.find_last_of("-'") + 1))) return 0;
      }
      if (is_clitic(word.substr(apostrophe + 1))) return word.size() - apostrophe;
      const bool negated =
          word.size() > 3 && is_any_of(ascii_lower(word.substr(word.size() - 3)), {"n't", "n`t"});
      return negated ? 3 : 0;
    }
    if (!is_digit(word.front())) return fused_ending(word);
    const std::size_t unit = word.find_first_not_of("0123456789.,:");
    if (unit == std::string_view::npos) return 0;
    const bool is_unit =
        is_any_of(ascii_lower(word.substr(unit)),
                  {"am",  "pm", "k",   "m",   "bn", "mm", "cm",  "km",  "kg",   "g",
                   "mg",  "ml", "lb",  "lbs", "oz", "ft", "mph", "min", "mins", "hr",
                   "hrs", "yr", "yrs", "mb",  "gb", "p",  "a.m", "p.m"});
    return is_unit ? word.size() - unit : 0;
  }

  bool takes_full_stop(std::size_t begin, std::size_t end) const {
    if (at(end) != '.' || (at(end + 1) == '.' && at(end + 2) == '.')) return false;
    const Abbreviation kind = abbreviation_kind(slice(begin, end));
    if (kind == Abbreviation::kBeforeNumber) {
      return end + 1 == run_.size() ? number_follows_ : at(end + 1) == ' ' && is_digit(at(end + 2));
    }
    return kind != Abbreviation::kNone;
  }

  /// The end of the token that starts with the punctuation mark or symbol at `begin`.
  std::size_t symbol_end(std::size_t begin) const {
    const char mark = at(begin);
    const bool starts_run = begin == 0 || at(begin - 1) == ' ';
    if (is_any_of(mark, ":;=")) {  // Smileys.
      const std::size_t mouth = begin + (at(begin + 1) == '-' ? 2 : 1);
      if (is_any_of(at(mouth), starts_run ? ")(DP" : ")") && at(mouth + 1) == ' ') return mouth + 1;
    }
    if (mark == '\'' && starts_run) {  // "'s" in text that is split already, and "'90s".
      const std::size_t end = skip(begin + 1, is_alphanumeric);
      const bool year = skip(begin + 1, is_digit) == begin + 3;
      if (at(end) != '\'' && (year || is_clitic(slice(begin + 1, end)))) return end;
    }
    if (mark == '.' && starts_run && is_digit(at(begin + 1))) return skip(begin + 1, is_digit);
    if (is_any_of(mark, ".!?") || mark == kEllipsis) {
      return skip(begin, [](char c) { return is_any_of(c, ".!?") || c == kEllipsis; });
    }
    if (is_any_of(mark, "-=*_~<>+#/$'`,") || mark == kDash) {
      return skip(begin, [&](char c) { return c == mark; });
    }
    return begin + 1;
  }

  std::string_view run_;
  bool number_follows_;
};

/// Whether the line end at `at` has a soft hyphen before it and more of the word after it.
bool breaks_word(std::string_view text, std::size_t at) {
  return text.substr(0, at).ends_with(kSoftHyphen) && at + 1 < text.size() &&
         !is_blank(text[at + 1]);
}

void split_run(std::string_view run, bool number_follows, std::vector<std::string_view>& tokens) {
  if (std::all_of(run.begin(), run.end(), is_ascii)) {
    RunSplitter(run, number_follows).split([&](std::size_t from, std::size_t to) {
      tokens.push_back(run.substr(from, to - from));
    });
    return;
  }
  thread_local Skeleton skeleton;
  skeleton.assign(run);
  RunSplitter(skeleton.text, number_follows).split([&](std::size_t from, std::size_t to) {
    const std::string_view token(run.data() + skeleton.offsets[from],
                                 run.data() + skeleton.offsets[to]);
    const bool is_address = token.find_first_of("/@") != std::string_view::npos;
    if (is_address || !is_alphanumeric(skeleton.text[from])) return tokens.push_back(token);
    split_unspaced(token, tokens);
  });
}

/// Splits the run that starts at `begin`, without its footnote markers, and returns where it ends.
/// That may be past a space, inside "[1, 2]", or past the line end that follows a soft hyphen.
std::size_t split_mixed_run(std::string_view text, std::size_t begin,
                            std::vector<std::string_view>& tokens) {
  for (std::size_t end = begin;;) {
    for (end = std::max(end, begin); end < text.size(); ++end) {
      if (is_blank(text[end]) && (text[end] != '\n' || !breaks_word(text, end))) break;
    }
    const std::string_view marker = find_footnote_marker(text, begin, end);
    if (marker.empty()) {
      const auto next = std::find_if_not(text.begin() + end, text.end(), is_blank);
      split_run(text.substr(begin, end - begin), next != text.end() && is_digit(*next), tokens);
      return end;
    }
    split_run({text.data() + begin, marker.data()}, false, tokens);
    begin = marker.data() + marker.size() - text.data();
  }
}

}  // namespace

void English::tokenize(std::string_view text, std::vector<std::string_view>& tokens) {
  const char* const text_end = text.data() + text.size();
  const auto ends_run = [&](const char* at) { return at == text_end || is_blank(*at); };
  for (const char* end = text.data();;) {
    while (end != text_end && is_blank(*end)) ++end;
    if (end == text_end) return;
    const char* const begin = end;
    while (end != text_end && is_letter(*end)) ++end;
    // Nine runs in ten are a word alone, or a word and a comma.
    const bool alone = ends_run(end);
    if ((alone || (*end == ',' && end != begin && ends_run(end + 1))) &&
        fused_ending({begin, end}) == 0) {
      tokens.emplace_back(begin, end);
      if (!alone) tokens.emplace_back(end++, 1);
    } else {
      end = text.data() + split_mixed_run(text, begin - text.data(), tokens);
    }
  }
}

std::vector<std::string_view> English::words(std::string_view text) const {
  std::vector<std::string_view> found;
  tokenize(text, found);
  return found;
}

}  // namespace pds
