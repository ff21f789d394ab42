#include "similarity/on_demand/background_opinion.hpp"

#include <algorithm>

namespace pds {

BackgroundOpinion::BackgroundOpinion(const Background* background, float weight,
                                     const Vocabulary& vocabulary, StoredOutside stored,
                                     std::span<const WordId> alike, std::string_view token)
    : background_(background),
      weight_(weight),
      vocabulary_(vocabulary),
      stored_(stored),
      alike_(alike) {
  if (background == nullptr) return;
  listed_ = listed(token);
  if (listed_.empty()) return;
  const Vocabulary& general = background->vocabulary();
  const WordId own = general.find(token).value();
  for (const Neighbor& b : listed_) {
    const auto of_b = background->nearest(general.find(vocabulary.token(b.target)).value());
    const auto found = std::ranges::find(of_b, own, &Background::Entry::word);
    const std::size_t place = found == of_b.end() ? Background::kListLength : found - of_b.begin();
    elsewhere_.push_back(
        {b.target, background_closeness(static_cast<std::size_t>(b.score), place)});
  }
  std::ranges::stable_sort(elsewhere_, std::greater(), &Neighbor::score);
  std::vector<Neighbor> hundred = elsewhere_;
  hundred.resize(StoredOutside::kHere, {kUnknownWord, 0});
  const RowScale scale = RowScale::of(hundred);
  for (Neighbor& b : elsewhere_) b.score = scaled_closeness(b.score, scale, scale);
}

std::vector<Neighbor> BackgroundOpinion::listed(std::string_view token) const {
  const Vocabulary& general = background_->vocabulary();
  const std::optional<WordId> word = general.find(token);
  std::vector<Neighbor> list;
  if (!word) return list;
  for (float place = 0; const Background::Entry& entry : background_->nearest(*word)) {
    const std::optional<WordId> other = vocabulary_.find(general.token(entry.word));
    if (other && stored_.word(*other).is_known()) list.push_back({*other, place});
    ++place;
  }
  return list;
}

std::vector<WordId> BackgroundOpinion::suggested() const {
  std::vector<WordId> words(std::min(kComparedNeighbors, elsewhere_.size()));
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = elsewhere_[i].target;
  return words;
}

void BackgroundOpinion::set_gate(std::span<const RankedWord> here, std::uint64_t count) {
  constexpr std::size_t kRivalsOfGroup = 200;
  if (elsewhere_.empty() || here.empty()) return;
  // The group has the place of <unk>, beside the other spellings of about its frequency.
  std::vector<std::vector<Neighbor>> own(vocabulary_.size());
  std::vector<std::vector<Neighbor>> general(own.size());
  for (const RankedWord& b : here.first(std::min(StoredOutside::kHere, here.size())))
    own[kUnknownWord].push_back({b.word, b.score});
  general[kUnknownWord] = listed_;
  std::vector<TargetIndex> known = {kUnknownWord};
  const std::size_t middle =
      std::ranges::partition_point(alike_,
                                   [&](WordId word) { return vocabulary_.count(word) > count; }) -
      alike_.begin();
  const std::size_t end =
      std::min(alike_.size(), std::max(middle + kRivalsOfGroup / 2, kRivalsOfGroup));
  for (std::size_t i = end; i-- > 0 && known.size() <= kRivalsOfGroup;) {
    const WordId rival = alike_[i];
    if (!stored_.word(rival).is_known()) continue;
    general[rival] = listed(vocabulary_.token(rival));
    if (!general[rival].empty()) known.push_back(rival);
  }
  WordAgreement found = measure_agreement(known, own, general, 1).front();
  // The rivals' own lists are not at hand, but the build has stored their agreement.
  std::vector<float> around = {found.agreement};
  for (const WordId rival : std::span(known).subspan(1))
    around.push_back(stored_.word(rival).agreement);
  std::ranges::sort(around);
  found.usual = around[around.size() / 2];
  const RowScale scale = RowScale::of(own[kUnknownWord]);
  word_ = {found.agreement, trust_of(found, count), scale.floor};
  reach_ = kOutsideReach * scale.spread;
}

void BackgroundOpinion::heed_agreement() {
  // Chosen on the UN debates, with a second and commoner use planted in nouns of one period.
  constexpr float kFullAgreement = 0.5F;
  if (word_.is_known()) weight_ *= std::min(1.0F, word_.agreement / kFullAgreement);
}

std::optional<double> BackgroundOpinion::agreement() const {
  return word_.is_known() ? std::optional<double>(word_.agreement) : std::nullopt;
}

float BackgroundOpinion::weight_of_pair(WordId word) const {
  return word_.is_known() ? weight_ * pair_trust(word_, stored_.word(word)) : 0;
}

float BackgroundOpinion::gain(WordId word, float own) const {
  const auto found = std::ranges::find(elsewhere_, word, &Neighbor::target);
  return outside_gain(own, found == elsewhere_.end() ? 0 : found->score, word_.floor, reach_,
                      weight_of_pair(word));
}

double BackgroundOpinion::share(WordId word, float own) const {
  return outside_share(own, gain(word, own), word_.floor, weight_of_pair(word));
}

}  // namespace pds
