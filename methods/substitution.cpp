#include "methods/substitution.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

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

std::vector<double> fits_in_slot(std::span<const SlotModel* const> models, const Slot& slot,
                                 std::span<const WordId> candidates, const Vocabulary& vocabulary) {
  std::vector<double> fits(candidates.size());
  for (const SlotModel* model : models) {
    const auto [of_context, of_frequency] =
        models.size() == 1 ? model->defaults().fit_alone : model->defaults().fit_together;
    const std::vector<double> logs = log_probabilities(*model, slot, candidates, vocabulary);
    for (std::size_t b = 0; b < fits.size(); ++b)
      fits[b] += of_context * logs[b] - of_frequency * std::log(vocabulary.count(candidates[b]));
  }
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
