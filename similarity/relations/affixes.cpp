#include "similarity/relations/affixes.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/spelling.hpp"
#include "corpus/terms/terms.hpp"
#include "corpus/terms/variants.hpp"

namespace pds {
namespace {

constexpr std::size_t kShortestStem = 3;

}  // namespace

WordShape::WordShape(const Vocabulary& vocabulary, WordId word, const Language& language)
    : key(phrase_key(vocabulary.lemma(word))),
      variant(variant_key(key, language)),
      is_negative(language.contrasts().negative_suffixes.has_end_of(key)),
      is_phrase(key.find(' ') != std::string::npos) {
  const Contrasts& affixes = language.contrasts();
  const auto strip = [&](std::string_view prefix) {
    if (!key.starts_with(prefix) || key.size() < prefix.size() + kShortestStem) return false;
    opposites.push_back(key.substr(prefix.size()));
    return true;
  };
  for (const std::string_view prefix : affixes.negative_prefixes)
    is_negative |=
        strip(prefix) && vocabulary.find(make_token(opposites.back(), vocabulary.pos(word)));
  for (const std::string_view prefix : affixes.doubtful_prefixes) strip(prefix);
  for (const auto& [one, other] : affixes.opposed_prefixes) {
    if (key.starts_with(one) && key.size() >= one.size() + kShortestStem)
      opposites.push_back(std::string(other) + key.substr(one.size()));
  }
  for (const auto& [one, other] : affixes.opposed_suffixes) {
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
