#pragma once

#include "thesaurus/queries/uses/word_study.hpp"

// The words that describe each of some groups of one word's uses: its senses, or its parts.
namespace pds {

/// The slots of each group.
using UseGroups = std::vector<std::vector<Slot>>;

/// How well some entries would stand for the word in each group.
struct GroupScores {
  std::vector<WordId> candidates;
  /// By group, then by candidate.
  std::vector<std::vector<float>> scores;
};

/// The word's own neighbours follow its main sense, so the entries whose topic is that of a group
/// are candidates too. A candidate scores by the group's profile, its topic, and its place in the
/// word's list.
GroupScores score_for_groups(const WordStudy& study, const UseGroups& groups);

/// The content words that are much commoner in each group's sentences than in the corpus, and no
/// commoner in another group's.
std::vector<std::vector<WordId>> keywords_of(const UseModels& models, WordId word,
                                             const UseGroups& groups, std::size_t top);

}  // namespace pds
