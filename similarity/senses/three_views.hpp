#pragma once

#include <vector>

#include "similarity/senses/use_space.hpp"

// A use as a vector of three views: what its sentence is about, the two tokens next to it, and
// which words could stand in its place.
namespace pds {

inline constexpr UseView kTopicView{0, std::tuple_size_v<TopicVector>};
inline constexpr UseView kNextTokensView{kTopicView.size, 64};
inline constexpr UseView kSubstitutesView{kNextTokensView.first + kNextTokensView.size};

struct ViewWeights {
  /// The lengths of these two views, beside 1 for the substitutes.
  float topic = 0;
  float next_tokens = 0;
  /// How much of the corpus's mean topic is taken out for senses. If one subject runs through all
  /// the texts, it would otherwise make all uses alike. For change it stays, since many words would
  /// otherwise reach the top of the scale.
  float centring = 0;
};

UseSpace::Vectors three_views(const UseSample& sample, std::vector<WordId> substitutes,
                              ViewWeights weights);

/// The common words of the sample's part of speech that are highest in its profile.
std::vector<WordId> likeliest_substitutes(const UseSample& sample, const Runtime& runtime);

}  // namespace pds
