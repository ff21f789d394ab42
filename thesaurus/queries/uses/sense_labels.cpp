#include "thesaurus/queries/uses/sense_labels.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "base/text.hpp"

namespace pds {
namespace {

constexpr std::size_t kWordsOfName = 3;
constexpr std::size_t kWordsInPart = 3;
constexpr std::size_t kWordsInAllParts = 5;
constexpr std::size_t kCandidateLabels = 200;
/// Fewer uses have no typical words.
constexpr std::size_t kFewestToLabel = 5;

double share_with(WordId word, std::span<const Slot> uses) {
  const auto has_it = [&](const Slot& use) { return std::ranges::count(use.sentence, word) > 0; };
  return static_cast<double>(std::ranges::count_if(uses, has_it)) /
         static_cast<double>(uses.size());
}

/// False if some part has under a quarter of the word's usual share, and enough uses to show it.
bool holds_in_all(WordId word, std::size_t sense, std::span<const UseGroups> parts,
                  std::span<const Slot> all) {
  const double usual = share_with(word, all);
  return std::ranges::none_of(parts, [&](const UseGroups& part) {
    const std::size_t uses = part[sense].size();
    const bool can_tell = usual * static_cast<double>(uses) >= 3 || uses >= 10 * kFewestToLabel;
    return can_tell && share_with(word, part[sense]) < usual / 4;
  });
}

}  // namespace

std::string Sense::name() const {
  if (!given_name.empty()) return given_name;
  if (display_words.empty()) return fmt::format("sense {}", number);
  return fmt::to_string(fmt::join(
      std::span(display_words).first(std::min(kWordsOfName, display_words.size())), ", "));
}

bool is_named_by_its_words(const Sense& sense) {
  const std::string name = sense.name();
  const std::vector<std::string_view> words = split(name, ',');
  return words.size() == kWordsOfName && std::ranges::all_of(words, [&](std::string_view word) {
           return std::ranges::count(sense.display_words, trim(word)) > 0;
         });
}

void label_senses(const WordStudy& study, std::span<const UseGroups> uses, WordComparison& found) {
  const ThesaurusIndex& index = study.subject().thesaurus().index();
  const WordId word = study.subject().id();
  UseGroups pooled(study.sense_count());
  for (std::size_t part = 0; part < uses.size(); ++part) {
    const auto keywords = keywords_of(study.models(), word, uses[part], kWordsInPart);
    for (std::size_t sense = 0; sense < pooled.size(); ++sense) {
      std::ranges::copy(uses[part][sense], std::back_inserter(pooled[sense]));
      auto& shown = found.parts[part].sense_words.emplace_back();
      if (uses[part][sense].size() < kFewestToLabel) continue;
      for (const WordId keyword : keywords[sense]) shown.push_back(index.word(keyword).display);
    }
  }
  const auto keywords = keywords_of(study.models(), word, pooled, kCandidateLabels);
  for (Sense& sense : found.senses.senses) {
    const auto own = static_cast<std::size_t>(sense.number - 1);
    if (pooled[own].size() < kFewestToLabel) continue;
    const bool is_renamed = !sense.given_name.empty() && is_named_by_its_words(sense);
    sense.words = sense.display_words = {};
    for (const WordId keyword : keywords[own]) {
      if (sense.words.size() == kWordsInAllParts) break;
      if (!holds_in_all(keyword, own, uses, pooled[own])) continue;
      sense.words.push_back(index.word(keyword).lemma);
      sense.display_words.push_back(index.word(keyword).display);
    }
    if (!is_renamed) continue;
    sense.given_name.clear();
    sense.given_name = sense.name();
  }
}

}  // namespace pds
