#include "similarity/senses/three_views.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "similarity/dense/highest.hpp"
#include "similarity/dense/unit_length.hpp"

namespace pds {
namespace {

constexpr double kSubstituteTemperature = 2.5;
constexpr std::size_t kTopicSize = std::tuple_size_v<TopicVector>;
constexpr std::size_t kNextTokensSize = 64;
/// Beside 1 for each of the other views.
constexpr float kNextTokensLength = 0.3F;
/// How much of the corpus's common topic a use keeps. Where one subject runs through all the
/// texts, the whole of it makes all uses alike, and most words have one sense.
constexpr float kCommonTopicKept = 0.5F;

void view_topic(const UseModels& models, const Slot& use, WordId word, std::span<float> view) {
  TopicVector topic = models.topic_of(use, word);
  add_scaled(topic, (kCommonTopicKept - 1) * dot(topic, models.common_topic), models.common_topic);
  std::ranges::copy(topic, view.begin());
}

/// Random signs stand for a token, so that different tokens are about orthogonal.
void view_next_tokens(const Slot& use, std::span<float> view) {
  const std::uint64_t before = mix_bits(2 * std::uint64_t{use.sentence[use.begin - 1]} + 1);
  const std::uint64_t after = mix_bits(2 * std::uint64_t{use.sentence[use.end]} + 2);
  for (std::size_t bit = 0; bit < view.size(); ++bit)
    view[bit] = static_cast<float>((before >> bit & 1) + (after >> bit & 1)) - 1;
}

/// The square roots of the probabilities, less their mean.
void view_substitutes(std::span<const double> probabilities, std::span<float> view) {
  for (std::size_t b = 0; b < view.size(); ++b)
    view[b] = std::sqrt(static_cast<float>(probabilities[b]));
  const float sum = std::accumulate(view.begin(), view.end(), 0.0F);
  for (float& root : view) root -= sum / static_cast<float>(view.size());
}

}  // namespace

UseSpace::Vectors three_views(const UseSample& sample, std::vector<WordId> substitutes) {
  return [&models = sample.models, word = sample.word, fillers = std::move(substitutes)](
             std::span<const Slot> uses, const Runtime& runtime) {
    const std::vector<double> distributions =
        models.distributions(uses, fillers, kSubstituteTemperature, runtime);
    DenseRows vectors(uses.size(), kTopicSize + kNextTokensSize + fillers.size());
    for (std::size_t i = 0; i < uses.size(); ++i) {
      const auto topic = vectors.row(i).first(kTopicSize);
      const auto tokens = vectors.row(i).subspan(kTopicSize, kNextTokensSize);
      const auto roots = vectors.row(i).subspan(kTopicSize + kNextTokensSize, fillers.size());
      view_topic(models, uses[i], word, topic);
      view_next_tokens(uses[i], tokens);
      view_substitutes(std::span(distributions).subspan(i * fillers.size()), roots);
      scale_to_length(topic);
      scale_to_length(tokens, kNextTokensLength);
      scale_to_length(roots);
      scale_to_length(vectors.row(i));
    }
    return vectors;
  };
}

std::vector<WordId> likeliest_substitutes(const UseSample& sample, const Runtime& runtime) {
  constexpr std::size_t kCommonWords = 3000;
  constexpr std::size_t kUsesToChooseBy = 300;
  constexpr std::size_t kChosen = 200;
  std::vector<WordId> candidates;
  for (const WordId other : sample.alike.first(std::min(kCommonWords, sample.alike.size()))) {
    if (other != sample.word) candidates.push_back(other);
  }
  const Profile profile = sample.models.profile(sample.uses, kUsesToChooseBy, candidates,
                                                kSubstituteTemperature, runtime);
  std::vector<WordId> chosen;
  for (const std::size_t b : places_of_highest(profile, kChosen)) chosen.push_back(candidates[b]);
  return chosen;
}

}  // namespace pds
