#include "corpus/readers/raised_numbers.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {

bool is_note_numbers(std::string_view text) {
  static const RE2 kNumbers(R"([\[(]?(\d{1,3}|[*∗†‡§¶]+)([\s\pZ,;–−*∗†‡§¶\[\]-]+\d{0,3})*\)?)");
  text = trim(text);
  // An ion's charge: "2−".
  if (text.size() > 1 && is_any_of(text.substr(1), {"-", "−", "–"})) return false;
  return RE2::FullMatch({text.data(), text.size()}, kNumbers);
}

bool takes_power(std::string_view text, std::string_view number) {
  const std::string end = skeleton_of_end(text);
  const std::string_view word(std::find_if_not(end.rbegin(), end.rend(), is_alphanumeric).base(),
                              end.end());
  if (word.empty() || !std::ranges::all_of(number, is_digit)) return false;
  if (is_digit(word[0]) && is_digit(word.back())) return word.size() < 4;  // Not a year.
  const std::string_view unit = word.substr(word.find_first_not_of("0123456789"));
  if (unit.size() == 1) return true;
  if (!is_any_of(number, {"2", "3", "4"})) return false;
  // The metre with its prefix, in Greek and Cyrillic letters.
  if (unit.size() == 2 && (text.ends_with("μm") || text.ends_with("µm") || text.ends_with("м")))
    return true;
  return is_any_of(
      unit, {"cm", "dm",  "km",  "Km",  "mm",  "nm",  "um",  "ft",   "yd",   "mi",    "mc",   "sp",
             "Hz", "sin", "cos", "tan", "sec", "log", "chi", "inch", "mile", "metre", "meter"});
}

bool starts_with_element(std::string_view text) {
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
  if (word.empty() || !is_upper(word[0])) return false;
  return (word.size() <= 2 || std::ranges::all_of(word, is_upper)) &&
         !is_any_of(word, {"A", "I", "In", "He", "It", "We", "As", "At", "On", "To", "If", "So",
                           "No", "By", "An"});
}

std::string in_superscript(std::string_view digits) {
  constexpr std::string_view kRaised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string raised;
  for (const char digit : digits) raised += kRaised[digit - '0'];
  return raised;
}

std::string skeleton_of_end(std::string_view text) {
  constexpr std::size_t kBytes = 24;
  Skeleton skeleton;
  skeleton.assign(text.substr(text.size() - std::min(text.size(), kBytes)));
  return skeleton.text;
}

}  // namespace pds
