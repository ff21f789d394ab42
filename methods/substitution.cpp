#include "methods/substitution.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <numeric>

#include "base/parallel.hpp"
#include "similarity/dense/highest.hpp"

namespace pds {

Slot encode_slot(const WrittenSlot& text, const Preprocessor& preprocessor,
                 const Vocabulary& vocabulary) {
  Slot slot{.sentence = {kSentenceStart}, .begin = 1, .end = 1, .written = [text] { return text; }};
  for (const QueryToken& word : preprocessor.analyze(text.left + text.inside + text.right)) {
    slot.sentence.push_back(encode_token(vocabulary, word.token));
    const bool is_before = word.end <= text.left.size();
    if (is_before) ++slot.begin;
    if (is_before || word.begin < text.left.size() + text.inside.size()) ++slot.end;
  }
  slot.sentence.push_back(kSentenceEnd);
  return slot;
}

std::vector<double> log_probabilities(const SlotModel& model, const Slot& slot,
                                      std::span<const WordId> candidates,
                                      const Vocabulary& vocabulary) {
  std::vector<double> logs = model.log10_weights_of({&slot, 1}, candidates, {});
  const bool knows = std::ranges::any_of(logs, [](double log) { return std::isfinite(log); });
  for (std::size_t b = 0; b < logs.size(); ++b)
    logs[b] = knows ? std::numbers::ln10 * logs[b] : std::log(vocabulary.count(candidates[b]));
  return logs;
}

namespace {

std::vector<double> weighted_fits(std::vector<double> logs, SlotModelDefaults::FitWeights weights,
                                  std::span<const WordId> words, const Vocabulary& vocabulary) {
  for (std::size_t b = 0; b < logs.size(); ++b)
    logs[b] = weights.context * logs[b] - weights.frequency * std::log(vocabulary.count(words[b]));
  return logs;
}

/// So "school", in a corpus that uses it for prices, fits where "cost" and "rate" do.
std::vector<double> gated_fits(const SlotModel& model, const Slot& slot,
                               std::span<const WordId> candidates, const Vocabulary& vocabulary,
                               const SlotGate& gate) {
  // The candidates, and then the stand-ins of each in turn.
  std::vector<WordId> asked(candidates.begin(), candidates.end());
  std::vector<std::size_t> starts = {asked.size()};
  for (const WordId b : candidates) {
    if (gate.trust && gate.trust(b) < 1)
      std::ranges::copy(gate.stand_ins(b), std::back_inserter(asked));
    starts.push_back(asked.size());
  }
  std::vector<double> fits = weighted_fits(log_probabilities(model, slot, asked, vocabulary),
                                           model.defaults().fit_together, asked, vocabulary);
  std::vector<double> finite;
  std::copy_if(fits.data(), fits.data() + candidates.size(), std::back_inserter(finite),
               [](double fit) { return std::isfinite(fit); });
  // A word with no trusted stand-in fits as any word does.
  const double usual = std::accumulate(finite.begin(), finite.end(), 0.0) /
                       static_cast<double>(std::max<std::size_t>(1, finite.size()));
  for (std::size_t b = 0; gate.trust && b < candidates.size(); ++b) {
    const float trust = gate.trust(candidates[b]);
    if (trust == 1) continue;
    double sum = 0;
    double weight = 0;
    for (std::size_t at = starts[b]; at < starts[b + 1]; ++at) {
      if (!std::isfinite(fits[at])) continue;
      sum += gate.trust(asked[at]) * fits[at];
      weight += gate.trust(asked[at]);
    }
    const double by_use = weight > 0 ? sum / weight : usual;
    fits[b] = std::isfinite(fits[b]) ? std::lerp(by_use, fits[b], trust) : by_use;
  }
  fits.resize(candidates.size());
  return fits;
}

}  // namespace

std::vector<double> fits_in_slot(std::span<const SlotModel* const> models, const Slot& slot,
                                 std::span<const WordId> candidates, const Vocabulary& vocabulary,
                                 const SlotGate& gate) {
  const double trust = models.size() == 1 ? 0 : gate.of_slot;
  const SlotModelDefaults own = models.back()->defaults();
  std::vector<double> fits =
      weighted_fits(log_probabilities(*models.back(), slot, candidates, vocabulary),
                    {std::lerp(own.fit_alone.context, own.fit_together.context, trust),
                     std::lerp(own.fit_alone.frequency, own.fit_together.frequency, trust)},
                    candidates, vocabulary);
  if (trust == 0) return fits;
  const std::vector<double> outside = gated_fits(*models[0], slot, candidates, vocabulary, gate);
  for (std::size_t b = 0; b < fits.size(); ++b) fits[b] += trust * outside[b];
  return fits;
}

std::vector<Substitute> rank_substitutes(std::span<const WordId> words,
                                         std::span<const double> fits,
                                         std::span<const WordId> nearest,
                                         const std::function<double(WordId)>& likeness,
                                         int threads) {
  std::vector<std::size_t> shortlist = places_of_highest(fits, kShortlist);
  for (const WordId neighbor : nearest.first(std::min(kShortlist, nearest.size()))) {
    const std::size_t place = std::ranges::lower_bound(words, neighbor) - words.begin();
    if (place < words.size() && std::ranges::count(shortlist, place) == 0)
      shortlist.push_back(place);
  }
  std::vector<Substitute> ranked(shortlist.size());
  parallel_for(ranked.size(), threads, [&](std::size_t i, int) {
    const std::size_t b = shortlist[i];
    ranked[i] = {words[b], likeness(words[b]) + fits[b]};
  });
  std::ranges::stable_sort(ranked, std::greater(), &Substitute::score);
  return ranked;
}

}  // namespace pds
