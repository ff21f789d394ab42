#include <algorithm>
#include <numbers>

#include "base/text.hpp"
#include "lm/kernel/dense_ops.hpp"
#include "methods/substitution.hpp"
#include "similarity/steps/weighted_sum.hpp"
#include "thesaurus/queries/inflect.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"
#include "thesaurus/queries/uses/uses.hpp"

namespace pds {
namespace {

WrittenSlot cut_at_brackets(std::string_view sentence) {
  const std::size_t open = sentence.find('[');
  const std::size_t close = sentence.find(']');
  if (std::ranges::count(sentence, '[') != 1 || std::ranges::count(sentence, ']') != 1 ||
      close < open || trim(sentence.substr(open + 1, close - open - 1)).empty()) {
    throw UsageError(
        "put exactly one word in square brackets, as in \"The firm [acquired] its rival.\"");
  }
  return {std::string(sentence.substr(0, open)),
          std::string(sentence.substr(open + 1, close - open - 1)),
          std::string(sentence.substr(close + 1))};
}

/// The word as it was tagged in its sentence; failing that, its likeliest reading.
WordId word_in_slot(const ThesaurusIndex& index, const Slot& slot, std::string_view typed,
                    std::string_view pos) {
  if (slot.end == slot.begin + 1 && pos.empty() && index.has(slot.sentence[slot.begin]))
    return slot.sentence[slot.begin];
  if (split_words(typed).size() > 1 && find_readings(index, typed, pos).empty()) {
    throw UsageError(
        "'{}' is more than one word, and no term of this thesaurus; put just one in the brackets",
        typed);
  }
  return require_readings(index, typed, pos).front();
}

/// The whole shortlist, with scores that sum to 1.
std::vector<Substitute> substitutes_of(const StoredThesaurus& thesaurus, WordId word,
                                       const Slot& slot) {
  const ThesaurusIndex& index = thesaurus.index();
  std::vector<const SlotModel*> models = {&model_for_new_text(thesaurus, "substitute")};
  if (const SlotModel* own = thesaurus.own_model(); own != nullptr && own != models.front())
    models.push_back(own);
  std::vector<WordId> words = index.headwords();
  std::erase_if(words, [&](WordId other) {
    return other == word || index.vocabulary().pos(other) != index.vocabulary().pos(word);
  });
  const auto likeness = [&](WordId other) {
    const auto score = static_cast<float>(pair_score(thesaurus, word, other, /*roughly=*/true));
    return thesaurus.scores_are_logarithms() ? score : finite_log(score);
  };
  std::vector<Substitute> ranked =
      rank_substitutes(words, fits_in_slot(models, slot, words, index.vocabulary()),
                       neighbor_ids(index, word), likeness, thesaurus.runtime().threads);
  std::vector<double> shares;
  for (const Substitute& one : ranked) shares.push_back(one.score * std::numbers::log10e);
  normalize_log10(shares);
  for (std::size_t i = 0; i < ranked.size(); ++i) ranked[i].score = shares[i];
  return ranked;
}

}  // namespace

WordList Thesaurus::substitute(const SubstituteOptions& options) const {
  const auto& [sentence, top, pos] = options;
  stored_->leading_model("substitute");
  const ThesaurusIndex& index = stored_->index();
  const WrittenSlot text = cut_at_brackets(sentence);
  const Slot slot = encode_slot(text, index.preprocessor(), index.vocabulary());
  const WordId word = word_in_slot(index, slot, text.inside, pos);
  WordList list{index.word(word)};
  for (const auto [other, score] : substitutes_of(*stored_, word, slot)) {
    if (list.entries.size() == top) break;
    list.entries.push_back({index.word(other), score});
    list.entries.back().inflected = inflect_like(*stored_, other, word, text);
  }
  return list;
}

}  // namespace pds
