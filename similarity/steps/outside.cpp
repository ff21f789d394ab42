// The opinion of other text takes the place of a share of the corpus's own score, as far as the
// corpus bears it out for both words:
//
//     s'(a, b) = s(a, b) + weight * min(trust(a), trust(b)) * (o(a, b) - s(a, b))
//
// where o is the source's score, put on the scale of s. So a word that the source lacks, or that
// the corpus uses in its own way, keeps all its scores and competes with the others on equal terms.

#include "similarity/steps/outside.hpp"

#include <algorithm>
#include <cmath>

#include "similarity/slot_models/slot_model.hpp"
#include "similarity/steps/gate.hpp"
#include "similarity/steps/step.hpp"

namespace pds {
namespace {

/// A model has only a guess at a word that it cuts into pieces.
constexpr float kTrustInCutWord = 0.5F;

using NearestLists = std::vector<std::vector<Neighbor>>;

/// Only a probability's logarithm counts, since the scale of each row is set afterwards.
float plain_score(const Weighting& weighting, float score) {
  return weighting.logarithm ? finite_log(score) : score;
}

/// One word, with all that its pairs need.
struct GatedWord {
  const OutsideWord& word;
  const GateScales& scales;
};

float gain_of_pair(GatedWord a, GatedWord b, float own, float of_source, float weight) {
  const float share = weight * pair_trust(a.word, b.word);
  if (share == 0 || std::isinf(own)) return 0;
  return outside_gain(own, scaled_closeness(of_source, a.scales.source, b.scales.source),
                      (a.word.floor + b.word.floor) / 2, a.scales.reach, share);
}

/// Of the first `width` of each list. Zeros fill up a short one.
std::vector<WordId> ids_of_lists(const NearestLists& lists, std::size_t width,
                                 const TargetSet& targets) {
  std::vector<WordId> ids(lists.size() * width, kUnknownWord);
  for (std::size_t a = 0; a < lists.size(); ++a) {
    for (std::size_t place = 0; place < std::min(width, lists[a].size()); ++place)
      ids[a * width + place] = targets.words[lists[a][place].target];
  }
  return ids;
}

class Gate final : public OutsideView {
 public:
  /// Takes over the scores of `scoring`.
  Gate(Scoring& scoring, float weight)
      : source_(scoring.outside->opinion),
        weight_(weight),
        words_(scoring.targets.size()),
        scales_(words_.size()) {
    const NearestLists here = scoring.nearest(StoredOutside::kHere);
    own_ = std::move(scoring.scores);
    const NearestLists elsewhere = nearest_elsewhere(scoring.runtime);
    set_own_scales(here);
    set_trust(scoring, here, elsewhere);
    scoring.store("outside.words", words_);
    scoring.store("outside.scales", scales_);
    scoring.store("outside.here", ids_of_lists(here, StoredOutside::kHere, scoring.targets));
    scoring.store("outside.elsewhere",
                  ids_of_lists(elsewhere, StoredOutside::kElsewhere, scoring.targets));
    scoring.store_whole("outside.weight", std::span(&weight_, 1));
  }

  OutsideWord word(TargetIndex a) const override { return words_[a]; }
  std::vector<OutsidePair> pairs(TargetIndex a,
                                 std::span<const TargetIndex> others) const override {
    std::vector<float> own(words_.size());
    std::vector<float> of_source(words_.size());
    own_->score_rows({&a, 1}, own);
    source_.scores->score_rows({&a, 1}, of_source);
    std::vector<OutsidePair> found;
    found.reserve(others.size());
    for (const TargetIndex b : others) {
      const float closeness = words_[a].is_known() && words_[b].is_known()
                                  ? scaled_closeness(plain_score(source_.weighting, of_source[b]),
                                                     scales_[a].source, scales_[b].source)
                                  : 0;
      found.push_back({own[b], gain(a, b, own[b], of_source[b]), pair_trust(words_[a], words_[b]),
                       closeness, source_.scores->relation(a, b)});
    }
    return found;
  }

  const Similarity& own() const { return *own_; }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const {
    std::vector<float> of_source(rows.size() * words_.size());
    own_->score_rows(rows, scores);
    source_.scores->score_rows(rows, of_source);
    for (std::size_t at = 0; const TargetIndex a : rows) {
      for (TargetIndex b = 0; b < words_.size(); ++b, ++at)
        scores[at] += gain(a, b, scores[at], of_source[at]);
    }
  }

 private:
  float gain(TargetIndex a, TargetIndex b, float own, float of_source) const {
    return gain_of_pair({words_[a], scales_[a]}, {words_[b], scales_[b]}, own,
                        plain_score(source_.weighting, of_source), weight_);
  }

  /// Sets the source's scales, and gives the words that it finds near on them.
  NearestLists nearest_elsewhere(const Runtime& runtime) {
    NearestLists lists = nearest_neighbors(*source_.scores, StoredOutside::kHere, runtime);
    for (TargetIndex a = 0; a < lists.size(); ++a) {
      for (Neighbor& b : lists[a]) b.score = plain_score(source_.weighting, b.score);
      scales_[a].source = RowScale::of(lists[a]);
    }
    for (TargetIndex a = 0; a < lists.size(); ++a) {
      if (scales_[a].source.spread <= 0) lists[a].clear();
      for (Neighbor& b : lists[a])
        b.score = scaled_closeness(b.score, scales_[a].source, scales_[b.target].source);
      std::erase_if(lists[a], [](const Neighbor& b) { return b.score <= 0; });
      std::ranges::stable_sort(lists[a], std::greater(), &Neighbor::score);
    }
    return lists;
  }

  void set_own_scales(const NearestLists& here) {
    std::vector<float> spreads;
    for (TargetIndex a = 0; a < here.size(); ++a) {
      const RowScale scale = RowScale::of(here[a]);
      words_[a].floor = scale.floor;
      spreads.push_back(scale.spread);
    }
    std::ranges::sort(spreads);
    for (GateScales& scales : scales_) scales.reach = kOutsideReach * spreads[spreads.size() / 2];
  }

  void set_trust(const Scoring& scoring, const NearestLists& here, const NearestLists& elsewhere) {
    const auto count_of = [&](TargetIndex a) {
      return scoring.corpus.vocabulary().count(scoring.targets.words[a]);
    };
    std::vector<TargetIndex> known;
    for (TargetIndex a = 0; a < words_.size(); ++a) {
      if (!elsewhere[a].empty()) known.push_back(a);
    }
    std::ranges::stable_sort(known, std::greater(), count_of);
    const auto found = measure_agreement(known, here, elsewhere, scoring.runtime.threads);
    const auto model = scoring.outside->model ? scoring.outside->model() : nullptr;
    for (std::size_t i = 0; i < known.size(); ++i) {
      OutsideWord& word = words_[known[i]];
      word.agreement = found[i].agreement;
      word.trust = trust_of(found[i], count_of(known[i]));
      if (model != nullptr && model->cuts(scoring.targets.words[known[i]]))
        word.trust *= kTrustInCutWord;
    }
  }

  std::unique_ptr<Similarity> own_;
  Opinion source_;
  float weight_;
  std::vector<OutsideWord> words_;
  std::vector<GateScales> scales_;
};

class GatedScores final : public Similarity {
 public:
  explicit GatedScores(std::shared_ptr<const Gate> gate) : gate_(std::move(gate)) {}

  std::size_t size() const override { return gate_->own().size(); }
  bool covers(TargetIndex target) const override { return gate_->own().covers(target); }
  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    gate_->score_rows(rows, scores);
  }
  std::shared_ptr<const OutsideView> outside() const override { return gate_; }

 private:
  std::shared_ptr<const Gate> gate_;
};

Step::Apply read_outside(SettingsReader& settings) {
  const auto weight = static_cast<float>(settings.number("outside.weight", 0.0, 0.0, 1.0));
  return [=](Scoring& scoring) {
    if (scoring.outside)
      scoring.scores = std::make_unique<GatedScores>(std::make_shared<Gate>(scoring, weight));
  };
}

void explain_outside(PairScoring& pair) {
  const auto [a, b] = pair.stored<OutsideWord>("outside.words");
  if (a.empty() || !pair.outside) return;
  const auto [scales_a, scales_b] = pair.stored<GateScales>("outside.scales");
  pair.index.require(!scales_a.empty(), "a section has the wrong length");
  const auto weight = pair.index.read_value<float>("outside.weight");
  double own = 0;
  for (const auto& [name, value] : pair.parts) own += value;
  const float gain =
      gain_of_pair({a[0], scales_a[0]}, {b[0], scales_b[0]}, static_cast<float>(own),
                   plain_score(pair.outside->weighting, pair.outside->score), weight);
  pair.parts.emplace_back(pair.outside->name, gain);
  pair.outside_share =
      outside_share(own, gain, (a[0].floor + b[0].floor) / 2, weight * pair_trust(a[0], b[0]));
}

}  // namespace

extern const Step kOutsideStep{.name = "outside",
                               .read = read_outside,
                               .explain = explain_outside,
                               .nearest = StoredOutside::kHere};

}  // namespace pds
