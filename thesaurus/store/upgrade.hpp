#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "thesaurus/store/index.hpp"

// All that makes an older thesaurus answer as it did. What is missing is made up for here, and
// nothing asks for the version's number.
//
//     version 1 lacks   knees, support and cut words; the parts of feature vectors and count ratios
//     version 2 lacks   confidence, topics and terms
//     version 3 lacks   outside knowledge
//
// Versions 2 and 3 add a pretrained model's opinion to the sum, and have a step for cut words.
//
// A step or a table of terms whose sections are missing was not used, and needs nothing.
namespace pds {

class PairScorer;
class StoredThesaurus;

/// A section that the first version did not have. It is empty in a file that lacks it, as it is
/// in a new one whose method has no use for it.
template <class T>
std::span<const T> later_section(const Container& index, std::string_view name) {
  return index.has(name) ? index.read<T>(name) : std::span<const T>();
}

inline std::string later_text(const Container& index, std::string_view name) {
  const auto text = later_section<char>(index, name);
  return {text.begin(), text.end()};
}

/// Adds the part that the step for cut words gave to a pair that the other steps have explained.
void add_cut_words(PairScoring& pair);

/// Why the confidences of this index cannot be given; empty if they can. Version 3 stored them at
/// first whatever the settings were.
std::string why_no_confidence(const Container& index, const ThesaurusFacts& facts);

/// For a term that has no part: runs its method on the corpus, with one pair as its only targets.
std::unique_ptr<PairScorer> scorer_from_corpus(const StoredThesaurus& thesaurus,
                                               const StoredTerm& term);

std::vector<TopicVector> topics_from_corpus(const StoredThesaurus& thesaurus);

}  // namespace pds
