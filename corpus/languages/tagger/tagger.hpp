#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/store/container.hpp"
#include "corpus/languages/tagger/features.hpp"
#include "corpus/languages/tagger/weight_table.hpp"
#include "corpus/pos.hpp"

namespace pds {

inline constexpr FileKind kTaggerFile{"tagger", 2};

/// What training learns, as it is stored.
struct TaggerModel {
  struct Word {
    Feature key;
    TagSet tags;
    std::uint32_t only_tag;  ///< The Pos of a word that always has it; else Pos::kNone.
  };
  std::vector<Word> lexicon;         ///< By rising key.
  std::vector<Feature> features;     ///< Each once.
  std::vector<std::int8_t> weights;  ///< kUniversalTags for each feature.
  bool english = true;  ///< Whether the English lemmatiser fits the treebank's language.
  /// Null for English, and in a file of version 1.
  std::shared_ptr<const Morphology> morphology;
};

/// A greedy left-to-right part-of-speech tagger: each word gets the tag whose weights, summed over
/// the features of features.hpp, are highest. Most features depend on one word alone, so their sum
/// is taken once for each word type, in its Profile.
class Tagger {
 public:
  struct Profile {
    WordTraits traits;
    Pos only_tag;
    std::array<TagScores, kWindow> by_place;
  };

  explicit Tagger(TaggerModel model);

  const TaggerModel& model() const { return model_; }

  Profile profile(std::string_view form) const;
  /// Replaces `tags` with those of a sentence.
  void tag(std::span<const Profile* const> sentence, std::vector<Pos>& tags) const;
  /// The same, without a cache of profiles.
  std::vector<Pos> tag(std::span<const std::string_view> forms) const;

  /// As the sections "tagger.*".
  void write(ContainerWriter& writer) const;
  static Tagger read(const Container& container);

 private:
  TaggerModel::Word look_up(Feature key) const;

  TaggerModel model_;
  WeightTable weights_;
  Profile outside_;  ///< Of the places beyond the ends of a sentence.
};

}  // namespace pds
