#include "similarity/relations/affixes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/spelling.hpp"
#include "corpus/terms/terms.hpp"
#include "corpus/terms/variants.hpp"

namespace pds {
namespace {

constexpr std::size_t kShortestStem = 3;
constexpr std::string_view kNegativePrefixes[] = {"un",  "in",  "im",   "il",   "ir",
                                                  "dis", "non", "non ", "anti", "anti ",
                                                  "de",  "mis", "a",    "ab",   "counter"};
/// So many of those are seldom anything else.
constexpr std::size_t kSurePrefixes = 8;
constexpr std::pair<std::string_view, std::string_view> kOpposedPrefixes[] = {
    {"in", "ex"},       {"im", "ex"},       {"in", "de"},       {"in", "out"},
    {"up", "down"},     {"over", "under"},  {"pre", "post"},    {"en", "de"},
    {"en", "dis"},      {"hyper", "hypo"},  {"micro", "macro"}, {"max", "min"},
    {"pro", "anti"},    {"intra", "inter"}, {"intra", "extra"}, {"endo", "exo"},
    {"homo", "hetero"}, {"a", "de"},        {"con", "di"},      {"sub", "super"},
    {"high", "low"},    {"long", "short"},  {"large", "small"}};
constexpr std::pair<std::string_view, std::string_view> kOpposedSuffixes[] = {
    {"ful", "less"}, {" up", " down"}, {" in", " out"}, {" on", " off"}, {"philic", "phobic"}};

}  // namespace

WordShape::WordShape(const Vocabulary& vocabulary, WordId word)
    : key(phrase_key(vocabulary.lemma(word))),
      variant(variant_key(key)),
      is_negative(key.ends_with("less")),
      is_phrase(key.find(' ') != std::string::npos) {
  for (std::size_t i = 0; const std::string_view prefix : kNegativePrefixes) {
    const bool is_sure = i++ < kSurePrefixes;
    if (!key.starts_with(prefix) || key.size() < prefix.size() + kShortestStem) continue;
    opposites.push_back(key.substr(prefix.size()));
    is_negative |= is_sure && vocabulary.find(make_token(opposites.back(), vocabulary.pos(word)));
  }
  for (const auto& [one, other] : kOpposedPrefixes) {
    if (key.starts_with(one) && key.size() >= one.size() + kShortestStem)
      opposites.push_back(std::string(other) + key.substr(one.size()));
  }
  for (const auto& [one, other] : kOpposedSuffixes) {
    if (key.ends_with(one))
      opposites.push_back(key.substr(0, key.size() - one.size()).append(other));
  }
}

bool WordShape::opposes(const WordShape& other) const {
  return std::ranges::count(opposites, other.key) + std::ranges::count(other.opposites, key) > 0;
}

bool WordShape::is_variant_of(const WordShape& other) const {
  if (variant == other.variant) return true;
  const auto [word, phrase] = is_phrase ? std::tie(other.key, key) : std::tie(key, other.key);
  return is_phrase != other.is_phrase && word.starts_with(phrase[0]) &&
         std::ssize(word) <= std::ranges::count(phrase, ' ') + 1 && abbreviates(word, phrase);
}

bool WordShape::contains(const WordShape& other) const {
  return is_phrase && key.find(other.key) != std::string::npos &&
         (' ' + key + ' ').find(' ' + other.key + ' ') != std::string::npos;
}

bool WordShape::shares_word_with(const WordShape& other) const {
  return is_phrase && other.is_phrase &&
         (other.key.starts_with(std::string_view(key).substr(0, key.find(' ') + 1)) ||
          other.key.ends_with(std::string_view(key).substr(key.rfind(' '))));
}

std::pair<std::string_view, std::string_view> WordShape::words_apart_from(
    const WordShape& other) const {
  const auto own = split_words(key);
  const auto theirs = split_words(other.key);
  const auto [own_first, their_first] = std::ranges::mismatch(own, theirs);
  const auto [own_last, their_last] =
      std::mismatch(own.rbegin(), std::make_reverse_iterator(own_first), theirs.rbegin(),
                    std::make_reverse_iterator(their_first));
  const auto between = [](auto first, auto last) {
    return first == last.base() ? std::string_view()
                                : std::string_view(first->begin(), last->end());
  };
  return {between(own_first, own_last), between(their_first, their_last)};
}

}  // namespace pds
