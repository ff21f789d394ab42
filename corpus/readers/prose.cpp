#include "corpus/readers/prose.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/raised_numbers.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

bool is_markup_space(char byte) {
  return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/// Whether a word would follow without a space: after a bracket, an opening quote or "l'".
bool leads_into_word(std::string_view text) {
  const std::string end = ' ' + skeleton_of_end(text);
  if (end.size() < 2 || is_any_of(end.back(), "([/") || end.back() == kDash) return true;
  const char before = end[end.size() - 2];
  return (is_any_of(end.back(), "\"'") && before == ' ') ||
         (end.back() == '\'' && is_letter(before));
}

/// "Home" or "Note:" and then "About", but not "Mc" and "Donald", or "m" and "RNA".
bool looks_like_two_words(std::string_view text, std::string_view next) {
  if (!is_upper(stand_in_for(first_character(next)))) return false;
  const std::string end = "   " + skeleton_of_end(text);
  const std::string_view last = std::string_view(end).substr(end.size() - 3);
  return is_alphanumeric(last[0]) && is_alphanumeric(last[1]) &&
         (is_lower(last[2]) || is_any_of(last[2], ".!?:"));
}

}  // namespace

void Prose::add(std::string_view text, std::uint64_t line) {
  if (text.empty()) return;
  settle_raised(text);
  if (follows_marker_ &&
      (text.find_first_not_of(" \n\t,;-") == std::string_view::npos || trim(text) == "–")) {
    after_marker_ += text;
    return;
  }
  settle_marker(text);
  add_words(text, line);
}

void Prose::add_raised(std::string_view text, std::uint64_t line) {
  if (raised_.empty()) raised_line_ = line;
  raised_ += text;
}

void Prose::settle_raised(std::string_view next) {
  if (raised_.empty()) return;
  const std::string raised = std::exchange(raised_, {});
  const std::string_view number = trim(raised);
  const bool attached = in_paragraph_ && gap_ < Gap::kWordEnd && !follows_marker_;
  const bool is_power = attached && !number.empty() && takes_power(written(), number);
  const bool is_mass = (!attached || leads_into_word(written()) || written().ends_with('-')) &&
                       starts_with_element(next);
  const bool is_fraction = next.starts_with('/') || next.starts_with("⁄");
  if (is_note_numbers(number) && !is_power && !is_mass && !is_fraction) {
    skip_marker();
    if (is_markup_space(raised.back())) after_marker_ = " ";
    return;
  }
  if (attached) gap_ = Gap::kNone;
  // Ten cubed is not 103.
  add(is_power && is_digit(written().back()) ? in_superscript(number) : raised, raised_line_);
}

void Prose::skip_marker() {
  settle_raised("");
  follows_marker_ = true;
  after_marker_.clear();
}

void Prose::settle_marker(std::string_view& next) {
  if (!std::exchange(follows_marker_, false)) return;
  const auto encloses = [&](char opener, char closer) {
    return written().size() > 1 && written().ends_with(opener) && trim(next).starts_with(closer);
  };
  if (encloses('[', ']') || encloses('(', ')')) {
    std::string& text = passages_.back().text;
    text.pop_back();
    if (text.size() > 1 && text.back() == ' ') text.pop_back();
    next.remove_prefix(next.find_first_of("])") + 1);
    after_marker_.clear();
  }
  const std::string_view first = after_marker_.empty() ? next : after_marker_;
  const bool closes = !first.empty() && is_any_of(first[0], ".,;:!?)");
  gap_ = closes ? Gap::kNone : std::max(gap_, Gap::kPossible);
  add_words(std::exchange(after_marker_, {}), line_);
}

void Prose::add_gap(Gap gap) {
  if (gap <= Gap::kEdge && !raised_.empty()) return;
  settle_raised("");
  if (gap >= Gap::kWordEnd && !trim(after_marker_).empty()) {
    std::string_view nothing;
    settle_marker(nothing);
  }
  gap_ = std::max(gap_, gap);
  is_broken_ = is_broken_ || gap == Gap::kPossible || gap >= Gap::kLineEnd;
}

void Prose::turn_page(std::string_view label) {
  constexpr std::size_t kLongestLabel = 40;
  page_ = label.size() <= kLongestLabel ? trim(label) : "";
  std::ranges::replace_if(page_, is_blank, ' ');
  turns_page_ = true;
}

void Prose::add_separator(std::string_view next, std::uint64_t line) {
  if (gap_ == Gap::kNone) return;
  std::string& text = passages_.back().text;
  const char before = stand_in_for(last_character(text));
  const char after = stand_in_for(first_character(next));
  char separator = ' ';
  if (is_broken_ && ends_in_hyphen(text)) {
    const bool is_inside = gap_ == Gap::kJoin;
    if (is_inside && (!is_letter(after) || text.ends_with(kSoftHyphen))) return;
    separator = is_inside ? kPossibleBreak : kPrintedLineEnd;
  } else if (gap_ == Gap::kJoin) {
    return;
  } else if (is_unspaced(last_character(text)) && is_unspaced(first_character(next))) {
    if (gap_ < Gap::kSpace) return;
    if (gap_ == Gap::kLineEnd) separator = kPrintedLineEnd;
  } else if (gap_ < Gap::kSpace) {
    if (!is_alphanumeric(after) || before == '-' || before == ' ' || leads_into_word(text)) return;
    if (gap_ == Gap::kEdge && !looks_like_two_words(text, next)) return;
    if (gap_ != Gap::kWordEnd && is_letter(before) && is_letter(after)) separator = kPossibleBreak;
  }
  if (line > line_ && separator != kPossibleBreak) {
    text.append(line - line_, '\n');
    line_ = line;
  } else {
    text += separator;
  }
}

void Prose::add_words(std::string_view text, std::uint64_t line) {
  while (!text.empty()) {
    if (is_markup_space(text.front())) {
      gap_ = std::max(gap_, Gap::kSpace);
      line += text.front() == '\n' ? 1 : 0;
      text.remove_prefix(1);
      continue;
    }
    if (in_paragraph_) {
      add_separator(text, line);
    } else {
      passages_.emplace_back(model_).line = line_ = line;
      turns_page_ = !page_.empty();
    }
    Passage& passage = passages_.back();
    if (std::exchange(turns_page_, false)) {
      // Normalising must not move the offset later on.
      const std::size_t from =
          passage.pages.empty() ? 0 : std::min(passage.pages.back().offset, passage.text.size());
      passage.text.replace(from, std::string::npos,
                           to_nfc(std::string_view(passage.text).substr(from)));
      passage.pages.push_back({passage.text.size(), page_});
    }
    const std::size_t length = std::ranges::find_if(text, is_markup_space) - text.begin();
    passage.text += text.substr(0, length);
    text.remove_prefix(length);
    in_paragraph_ = true;
    gap_ = Gap::kNone;
    is_broken_ = false;
  }
}

void Prose::end_paragraph() {
  settle_raised("");
  std::string_view nothing;
  settle_marker(nothing);
  if (in_paragraph_ && !is_nfc(passages_.back().text))
    passages_.back().text = to_nfc(passages_.back().text);
  in_paragraph_ = false;
}

}  // namespace pds
