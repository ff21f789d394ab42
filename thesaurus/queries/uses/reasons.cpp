#include "thesaurus/queries/uses/reasons.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "thesaurus/queries/uses/plain_uses.hpp"

namespace pds {
namespace {

constexpr std::size_t kReasonReach = 5;
constexpr std::size_t kReasonWords = 3;

/// In how many units of one side each word stands near a use.
struct Company {
  struct Seen {
    double units = 0;
    double last_unit = 0;
  };

  double share_of_spellings(const Vocabulary& vocabulary, WordId word) const {
    double found = 0;
    for (const auto& [other, seen] : words) {
      if (are_spelt_alike(vocabulary.lemma(word), vocabulary.lemma(other))) found += seen.units;
    }
    return found / units;
  }

  std::map<WordId, Seen> words;
  double units = 0;
  double tokens = 0;
};

std::vector<WordId> own_company(const UseModels& models, const Company& here,
                                const Company& there) {
  const Vocabulary& vocabulary = models.vocabulary;
  std::vector<std::pair<double, WordId>> ranked;
  for (const auto& [word, seen] : here.words) {
    const double by_chance =
        here.tokens * static_cast<double>(vocabulary.count(word)) / models.tokens;
    if (seen.units >= 2 && seen.units > 2 * by_chance)
      ranked.emplace_back(-seen.units * std::log(seen.units / by_chance), word);
  }
  std::ranges::sort(ranked);
  std::vector<WordId> chosen;
  for (const auto& [merit, word] : ranked) {
    if (chosen.size() == kReasonWords) break;
    const bool is_repeat = std::ranges::any_of(chosen, [&, own = word](WordId other) {
      return are_spelt_alike(vocabulary.lemma(own), vocabulary.lemma(other));
    });
    if (!is_repeat &&
        here.words.at(word).units / here.units > 4 * there.share_of_spellings(vocabulary, word))
      chosen.push_back(word);
  }
  return chosen;
}

}  // namespace

std::array<std::vector<WordId>, 2> company_of_sides(const UseModels& models,
                                                    std::span<const Slot> uses,
                                                    std::span<const UseOrigin> origins) {
  std::array<Company, 2> sides;
  for (std::size_t use = 0; use < uses.size(); ++use) {
    Company& side = sides[origins[use].is_b ? 1 : 0];
    if (use == 0 || origins[use] != origins[use - 1]) ++side.units;
    const Slot& slot = uses[use];
    const std::size_t end = std::min(slot.sentence.size(), slot.end + kReasonReach);
    for (std::size_t at = slot.begin - std::min(slot.begin, kReasonReach); at < end; ++at) {
      const WordId word = slot.sentence[at];
      ++side.tokens;
      if (word == slot.sentence[slot.begin] || models.topics[word][0] == 0) continue;
      Company::Seen& seen = side.words[word];
      if (std::exchange(seen.last_unit, side.units) != side.units) ++seen.units;
    }
  }
  return {own_company(models, sides[0], sides[1]), own_company(models, sides[1], sides[0])};
}

}  // namespace pds
