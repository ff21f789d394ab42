#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "corpus/preprocessor.hpp"
#include "similarity/slot_models/slot_model.hpp"

// Similarity in context (the paper's section 6): a replacement b for the word a in the context c
// should be like a, and fit c. Its score is s(a, b) + fit(b, c), where s is the logarithm of
// equation 4, or the score of pds-plus, which is on that scale.
namespace pds {

/// A sentence from outside the corpus, encoded as the corpus was. The slot has every token that
/// overlaps `text.inside`.
Slot encode_slot(const WrittenSlot& text, const Preprocessor& preprocessor,
                 const Vocabulary& vocabulary);

/// log p(b|c) of each of the `candidates`, plus a constant. A model that knows nothing of them in
/// this context, as one without smoothing may, gives way to their frequencies.
std::vector<double> log_probabilities(const SlotModel& model, const Slot& slot,
                                      std::span<const WordId> candidates,
                                      const Vocabulary& vocabulary);

/// A pretrained model knows words by their spellings. This tells how far the corpus bears it out.
struct SlotGate {
  static constexpr std::size_t kStandIns = 5;

  /// OutsideWord::trust of the word a in the slot, which the model sees.
  float of_slot = 1;
  /// That of a candidate b. If null, all are trusted.
  std::function<float(WordId)> trust;
  /// b's nearest kStandIns, but for a. As far as b is not trusted, the model is asked about them.
  std::function<std::vector<WordId>(WordId)> stand_ins;
};

/// fit(b, c): a weighted sum of log p(b|c) less a multiple of log p(b). `models` are one, or a
/// pretrained one and then the corpus's own. The first of two goes through the `gate`.
std::vector<double> fits_in_slot(std::span<const SlotModel* const> models, const Slot& slot,
                                 std::span<const WordId> candidates, const Vocabulary& vocabulary,
                                 const SlotGate& gate);

/// So many of a word's nearest neighbours are ranked, and as many of the best-fitting words.
inline constexpr std::size_t kShortlist = 100;

struct Substitute {
  WordId word;
  double score;
};

/// The shortlist by s(a, b) + fit(b, c), best first. `words` rise, lack a, and have these `fits`.
/// `nearest` are a's neighbours, best first, and `likeness` gives s(a, b) on any thread.
std::vector<Substitute> rank_substitutes(std::span<const WordId> words,
                                         std::span<const double> fits,
                                         std::span<const WordId> nearest,
                                         const std::function<double(WordId)>& likeness,
                                         int threads);

}  // namespace pds
