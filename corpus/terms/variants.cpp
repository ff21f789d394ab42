#include "corpus/terms/variants.hpp"

#include <span>

#include "base/text.hpp"
#include "corpus/terms/terms.hpp"

namespace pds {
namespace {

constexpr std::size_t kLongestAcronym = 10;

bool spells_initials(std::string_view letters, std::span<const std::string_view> words,
                     bool is_first) {
  constexpr std::size_t kLongestPassedOver = 3;
  if (words.empty()) return letters.empty();
  const std::string_view word = words[0];
  if (!is_first && words.size() > 1 && word.size() <= kLongestPassedOver &&
      spells_initials(letters, words.subspan(1), false))
    return true;
  if (letters.empty() || letters[0] != word[0]) return false;
  for (std::size_t used = 1, at = 0; at != std::string_view::npos;
       at = word.find(letters[used++], at + 1)) {
    if (spells_initials(letters.substr(used), words.subspan(1), false)) return true;
    if (used == letters.size()) break;
  }
  return false;
}

}  // namespace

std::string variant_key(std::string_view label, const Language& language) {
  std::string key;
  const std::string spaced = phrase_key(label);
  for (const std::string_view view : split_words(spaced)) {
    std::string word(view);
    for (const auto& [regional, usual, least_before] : language.function_words().spellings) {
      if (const std::size_t at = word.find(regional, least_before); at != std::string::npos)
        word.replace(at, regional.size(), usual);
    }
    key += word;
  }
  return key;
}

bool abbreviates(std::string_view acronym, std::string_view phrase) {
  if (acronym.size() < 2 || acronym.size() > kLongestAcronym || 2 * acronym.size() > phrase.size())
    return false;
  const std::string spaced = phrase_key(phrase);
  return spells_initials(acronym, split_words(spaced), true);
}

std::string without_tags(std::string_view written) {
  std::string text;
  for (const std::string_view word : split_words(written)) {
    const auto [bare, tag] = split_token(word);
    if (tag == Pos::kNone) return std::string(written);
    text.append(text.empty() ? "" : " ").append(bare);
  }
  return text;
}

}  // namespace pds
