#include "thesaurus/queries/uses/group_words.hpp"

#include <numeric>
#include <set>

#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

constexpr std::size_t kCandidatesByTopic = 300;
constexpr std::size_t kSlotsForFit = 100;
constexpr double kFitTemperature = 3;
constexpr float kTopicWeight = 2.5F;
constexpr float kListWeight = 0.9F;

template <class Key>
std::vector<std::size_t> places_by(std::size_t count, Key key) {
  std::vector<std::size_t> places(count);
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater(), key);
  return places;
}

/// log p(b | group), by equation 3 over the candidates alone.
std::vector<float> log_profile(const UseModels& models, std::span<const Slot> group,
                               std::span<const WordId> candidates, const Runtime& runtime) {
  std::vector<Slot> slots;
  for (std::size_t i = 0, count = std::min(kSlotsForFit, group.size()); i < count; ++i)
    slots.push_back(group[i * group.size() / count]);
  std::vector<double> fits = models.fits(slots, candidates, runtime);
  const auto size = static_cast<double>(candidates.size());
  std::vector<double> sums(candidates.size(), 1 / size);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto row = std::span(fits).subspan(i * candidates.size(), candidates.size());
    const double best = std::ranges::max(row);
    if (!std::isfinite(best)) continue;
    double total = 0;
    for (double& fit : row) total += fit = std::exp((fit - best) / kFitTemperature);
    for (std::size_t b = 0; b < row.size(); ++b) sums[b] += row[b] / total;
  }
  std::vector<float> logs;
  for (const double sum : sums)
    logs.push_back(
        static_cast<float>(std::log(sum * size / static_cast<double>(slots.size() + 1))));
  return logs;
}

}  // namespace

std::vector<std::size_t> GroupScores::ranking(std::size_t group) const {
  return places_by(candidates.size(), [&](std::size_t place) { return scores[group][place]; });
}

GroupScores score_for_groups(const StoredThesaurus& thesaurus, const UseModels& models, WordId word,
                             const UseGroups& groups) {
  const ThesaurusIndex& index = thesaurus.index();
  std::vector<WordId> entries = entries_of(index, index.vocabulary().pos(word));
  const std::string own = ' ' + phrase_key(index.vocabulary().lemma(word)) + ' ';
  std::erase_if(entries, [&](WordId other) {
    const std::string key = ' ' + phrase_key(index.vocabulary().lemma(other)) + ' ';
    return key.find(own) != std::string::npos || own.find(key) != std::string::npos;
  });
  GroupScores found{neighbor_ids(index, word)};
  const std::size_t listed = found.candidates.size();
  std::set<WordId> seen(found.candidates.begin(), found.candidates.end());
  std::vector<TopicVector> topics(groups.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const Slot& slot : groups[group])
      add_scaled(topics[group], 1, models.topic_of(slot, word));
    scale_to_length(topics[group]);
    std::vector<float> cosines;
    for (const WordId other : entries) cosines.push_back(dot(topics[group], models.topics[other]));
    const auto places =
        places_by(entries.size(), [&](std::size_t place) { return cosines[place]; });
    for (const std::size_t place :
         std::span(places).first(std::min(kCandidatesByTopic, places.size()))) {
      if (seen.insert(entries[place]).second) found.candidates.push_back(entries[place]);
    }
  }
  // A pretrained model knows by itself what suits a sense.
  const float share = models.slots.is_pretrained() ? 0.3F : 1;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::vector<float>& scores = found.scores.emplace_back(
        log_profile(models, groups[group], found.candidates, thesaurus.runtime()));
    for (std::size_t b = 0; b < scores.size(); ++b) {
      const float in_list = b < listed ? 30 / (30 + static_cast<float>(b)) : 0;
      scores[b] += share * (kTopicWeight * dot(topics[group], models.topics[found.candidates[b]]) +
                            kListWeight * in_list);
    }
  }
  return found;
}

std::vector<std::vector<WordId>> keywords_of(const UseModels& models, WordId word,
                                             const UseGroups& groups, std::size_t top) {
  std::vector<std::map<WordId, double>> shares(groups.size());
  std::vector<double> tokens(groups.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const Slot& slot : groups[group])
      tokens[group] += static_cast<double>(slot.sentence.size());
    for (const Slot& slot : groups[group]) {
      for (const WordId other : std::set(slot.sentence.begin(), slot.sentence.end())) {
        if (other != word && models.topics[other][0] != 0)
          shares[group][other] += 1 / tokens[group];
      }
    }
  }
  std::vector<std::vector<WordId>> keywords(groups.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    std::vector<std::pair<double, WordId>> ranked;
    for (const auto& [other, share] : shares[group]) {
      double elsewhere = static_cast<double>(models.vocabulary.count(other)) / models.tokens;
      for (const auto& of_group : shares) {
        if (&of_group != &shares[group] && of_group.contains(other))
          elsewhere = std::max(elsewhere, of_group.at(other) / 2);
      }
      // The square root keeps a very common word from winning by a small lead.
      const double keyness =
          std::sqrt(share) * std::log(share / (3 * elsewhere + 1 / tokens[group]));
      if (keyness > 0) ranked.emplace_back(-keyness, other);
    }
    std::ranges::sort(ranked);
    std::set<std::string_view> lemmas = {models.vocabulary.lemma(word)};
    for (const auto& [keyness, other] : ranked) {
      if (keywords[group].size() < top && lemmas.insert(models.vocabulary.lemma(other)).second)
        keywords[group].push_back(other);
    }
  }
  return keywords;
}

}  // namespace pds
