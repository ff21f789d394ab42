#include "eval/wordnet/targets.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/fingerprint.hpp"
#include "base/random.hpp"
#include "eval/wordnet/wordnet.hpp"

namespace pds {

TargetSet select_targets(const Vocabulary& vocabulary, Pos pos, const WordNet* wordnet) {
  TargetSet targets{pos, {}};
  for (WordId word = kFirstWord; word < vocabulary.size(); ++word) {
    if (!vocabulary.is_word(word) || vocabulary.pos(word) != pos || vocabulary.count(word) == 0)
      continue;
    if (wordnet == nullptr || wordnet->has(vocabulary.lemma(word))) targets.words.push_back(word);
  }
  return targets;
}

std::size_t kept_for_testing(std::size_t targets, std::size_t size) {
  constexpr std::size_t kUsualTestSample = 1000;
  return std::max(size, std::min(kUsualTestSample, targets - std::min(size, targets)));
}

// Give each word an exponential waiting time whose rate is its frequency: the order of arrival is
// that of successive weighted draws (Efraimidis and Spirakis 2006). A word's random number comes
// from its spelling, so a small change of the corpus changes the sample little.
std::vector<TargetIndex> draw_sample(const Vocabulary& vocabulary, const TargetSet& targets,
                                     std::size_t size, Split split, std::uint64_t seed) {
  std::vector<std::pair<double, TargetIndex>> arrivals;
  for (TargetIndex target = 0; target < targets.size(); ++target) {
    const WordId word = targets.words[target];
    Random random(seed, fingerprint(vocabulary.token(word)));
    const auto rate = static_cast<double>(std::max<std::uint64_t>(vocabulary.count(word), 1));
    arrivals.emplace_back(-std::log1p(-random.uniform()) / rate, target);
  }
  std::sort(arrivals.begin(), arrivals.end());

  const std::size_t first = split == Split::kDev ? kept_for_testing(targets.size(), size) : 0;
  std::vector<TargetIndex> sample;
  for (std::size_t i = first; i < arrivals.size() && sample.size() < size; ++i) {
    sample.push_back(arrivals[i].second);
  }
  std::sort(sample.begin(), sample.end());
  return sample;
}

}  // namespace pds
