#include "thesaurus/queries/uses/group_words.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "similarity/dense/highest.hpp"
#include "similarity/dense/unit_length.hpp"
#include "thesaurus/queries/on_demand.hpp"

namespace pds {
namespace {

constexpr std::size_t kCandidatesByTopic = 300;
constexpr std::size_t kSlotsForFit = 100;
constexpr double kFitTemperature = 3;
constexpr float kTopicWeight = 2.5F;
constexpr float kListWeight = 0.9F;

}  // namespace

GroupScores score_for_groups(const WordStudy& study, const UseGroups& groups) {
  const Subject& subject = study.subject();
  const StoredThesaurus& thesaurus = subject.thesaurus();
  const UseModels& models = study.models();
  const WordId word = subject.id();
  const GroupSpelling spelling = spelling_of(subject);
  std::vector<WordId> entries;
  for (const WordId other : study.alike()) {
    if (other != word && spelling.kinship(models.vocabulary.lemma(other)) == Kinship::kNone)
      entries.push_back(other);
  }
  GroupScores found{{study.neighbors().begin(), study.neighbors().end()}};
  const std::size_t listed = found.candidates.size();
  std::set<WordId> seen(found.candidates.begin(), found.candidates.end());
  std::vector<TopicVector> topics(groups.size());
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const Slot& slot : groups[group])
      add_scaled(topics[group], 1, models.topic_of(slot, word));
    scale_to_length(topics[group]);
    std::vector<float> cosines;
    for (const WordId other : entries) cosines.push_back(dot(topics[group], models.topics[other]));
    for (const std::size_t place : places_of_highest(cosines, kCandidatesByTopic)) {
      if (seen.insert(entries[place]).second) found.candidates.push_back(entries[place]);
    }
  }
  const auto count = static_cast<double>(found.candidates.size());
  const float weight_of_hints = models.slots.defaults().weight_of_hints;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    Profile profile = models.profile(groups[group], kSlotsForFit, found.candidates, kFitTemperature,
                                     thesaurus.runtime());
    // One more context, which all fit alike, keeps every probability above 0.
    profile.add(std::vector(profile.size(), 1 / count));
    std::vector<float>& scores = found.scores.emplace_back();
    for (std::size_t b = 0; b < profile.size(); ++b) {
      const float in_list = b < listed ? 30 / (30 + static_cast<float>(b)) : 0;
      const float hints = kTopicWeight * dot(topics[group], models.topics[found.candidates[b]]) +
                          kListWeight * in_list;
      scores.push_back(static_cast<float>(std::log(profile[b] * count)) + weight_of_hints * hints);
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
