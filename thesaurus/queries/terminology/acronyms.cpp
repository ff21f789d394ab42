#include "thesaurus/queries/terminology/acronyms.hpp"

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/terms/variants.hpp"

namespace pds {
namespace {

constexpr std::size_t kLongestDefinition = 12;

/// In lower case, without a plural s or dots; empty unless it has two capitals.
std::string acronym_letters(std::string_view word) {
  if (std::ranges::count_if(word, is_upper) < 2) return "";
  std::string letters = to_lower(word.substr(0, word.size() - (word.ends_with('s') ? 1 : 0)));
  std::erase(letters, '.');
  return letters;
}

/// The definition around a bracket that opens after `left`, and goes on with `right`.
std::optional<Acronym> definition_at(std::string_view left, std::string_view right) {
  const std::string_view inside = trim(right.substr(0, right.find_first_of(");,")));
  const auto before = split_words(left);
  if (before.empty() || inside.empty()) return std::nullopt;
  if (inside.find(' ') != std::string_view::npos || acronym_letters(inside).empty()) {
    if (!abbreviates(acronym_letters(before.back()), inside)) return std::nullopt;
    return Acronym{std::string(before.back()), to_lower(inside)};
  }
  for (auto first = before.rbegin();
       first != before.rend() && first->find_first_of("():;") == std::string_view::npos; ++first) {
    const std::string_view phrase(first->begin(), before.back().end());
    if (abbreviates(acronym_letters(inside), phrase))
      return Acronym{std::string(inside), to_lower(phrase)};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Acronym> defined_acronyms(const StoredThesaurus& thesaurus) {
  const Vocabulary& vocabulary = thesaurus.index().vocabulary();
  const StoredCorpus& corpus = thesaurus.corpus();
  std::vector<WordId> brackets;
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (vocabulary.lemma(word) == "(") brackets.push_back(word);
  }
  std::map<std::pair<std::string, std::string>, int> counts;
  corpus.tokens().find(brackets, [&](Position at) {
    if (vocabulary.pos(corpus.tokens()[at + 1]) == Pos::kNum) return true;
    const WrittenSlot text = corpus.quote(at, 1, kLongestDefinition, vocabulary).text;
    if (const auto found = definition_at(without_tags(text.left), without_tags(text.right)))
      ++counts[{found->short_form, found->long_form}];
    return true;
  });
  std::vector<Acronym> acronyms;
  for (const auto& [forms, count] : counts) acronyms.push_back({forms.first, forms.second});
  std::ranges::stable_sort(acronyms, std::greater(), [&](const Acronym& one) {
    return counts[{one.short_form, one.long_form}];
  });
  return acronyms;
}

}  // namespace pds
