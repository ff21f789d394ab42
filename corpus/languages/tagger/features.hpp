#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "corpus/pos.hpp"

// What the tagger looks at. Training and tagging both take their features from here. A change in
// this file or in features.cpp needs a new version of kTaggerFile and new built-in weights.
namespace pds {

class Morphology;

/// A hash of a template's number and its values. Never 0.
using Feature = std::uint32_t;

template <class... Values>
constexpr Feature make_feature(std::uint64_t kind, Values... values) {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  std::uint64_t hash = kind * kOdd;
  ((hash = (hash ^ (hash >> 29) ^ static_cast<std::uint64_t>(values)) * kOdd), ...);
  const auto feature = static_cast<Feature>(hash >> 32);
  return feature == 0 ? 1 : feature;
}

/// The tagger sees this many words on each side.
inline constexpr int kReach = 2;
inline constexpr int kWindow = 2 * kReach + 1;

/// The key of a word in the tagger's lexicon: with its capitals, or without.
Feature cased_key(std::string_view form);
Feature caseless_key(std::string_view form);

/// Summarises the tags that a word had in training: a bit for each usual one, and the commonest.
/// 0 for a word that was not seen.
using TagSet = std::uint32_t;

/// The traits of a word that features combine with those of its neighbours.
struct WordTraits {
  Feature word = 0;
  Feature kind = 0;    ///< Its usual tags, or for an unseen word the known lemmas that it fits.
  Feature ending = 0;  ///< Its last two letters.
  Feature capitals = 0;
};

struct WordFeatures {
  WordTraits traits;
  /// The features that the word gives to the token at each distance: [kReach] is its own.
  std::array<std::vector<Feature>, kWindow> by_place;
};

/// `form` is in plain spelling; empty stands for the places beyond the ends of the sentence.
/// Without a `morphology`, WordNet tells what an unseen word may be.
void describe_word(std::string_view form, TagSet cased, TagSet caseless,
                   const Morphology* morphology, WordFeatures& features);

/// The tags chosen so far.
struct TagHistory {
  Pos previous = Pos::kNone;
  Pos before_previous = Pos::kNone;
  /// The nearest tag that tells whether the clause has its verb yet.
  Pos clause = Pos::kNone;

  void push(Pos tag) {
    before_previous = previous;
    previous = tag;
    constexpr auto bit = [](Pos pos) { return 1U << static_cast<unsigned>(pos); };
    constexpr unsigned kTelling =
        bit(Pos::kVerb) | bit(Pos::kAux) | bit(Pos::kSconj) | bit(Pos::kPunct);
    clause = (kTelling & bit(tag)) != 0 ? tag : clause;
  }
};

/// The features that look at the tags so far. `words` points at the token's own traits.
inline auto history_features(const WordTraits* words, const TagHistory& tags) {
  const WordTraits& self = words[0];
  const WordTraits& right = words[1];
  return std::array{
      make_feature(1, tags.previous),
      make_feature(2, tags.previous, tags.before_previous),
      make_feature(3, tags.previous, self.word),
      make_feature(4, tags.previous, self.kind, self.capitals),
      make_feature(5, tags.previous, self.ending, tags.clause),
      make_feature(6, tags.previous, right.kind),
  };
}

inline constexpr std::size_t kJointFeatures = 10;

/// The features that join two or more words.
inline std::array<Feature, kJointFeatures> joint_features(const WordTraits* words) {
  const WordTraits& left = words[-1];
  const WordTraits& self = words[0];
  const WordTraits& right = words[1];
  return std::array{
      make_feature(7, left.word, self.word),
      make_feature(8, self.word, right.word),
      make_feature(9, self.word, right.kind),
      make_feature(10, self.word, words[2].kind),
      make_feature(11, self.kind, right.kind),
      make_feature(12, self.kind, right.word),
      make_feature(13, left.word, self.kind),
      make_feature(14, right.kind, words[2].kind),
      make_feature(15, left.capitals, self.capitals, right.capitals),
      make_feature(16, left.word, self.ending),
  };
}

}  // namespace pds
