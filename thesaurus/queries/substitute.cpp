#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "methods/substitution.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/inflect.hpp"
#include "thesaurus/queries/lookup.hpp"
#include "thesaurus/queries/pair_score.hpp"
#include "thesaurus/store/stored_thesaurus.hpp"

namespace pds {
namespace {

/// A sentence without its brackets, and the bytes [begin, end) that they enclosed.
struct MarkedSentence {
  std::string text;
  std::size_t begin;
  std::size_t end;

  std::string_view word() const { return std::string_view(text).substr(begin, end - begin); }
};

MarkedSentence remove_brackets(std::string_view sentence) {
  const std::size_t open = sentence.find('[');
  const std::size_t close = sentence.find(']');
  if (std::ranges::count(sentence, '[') != 1 || std::ranges::count(sentence, ']') != 1 ||
      close < open || trim(sentence.substr(open + 1, close - open - 1)).empty()) {
    throw UsageError(
        "put exactly one word in square brackets, as in \"The firm [acquired] its rival.\"");
  }
  std::string text(sentence);
  text.erase(close, 1).erase(open, 1);
  return {std::move(text), open, close - 1};
}

/// The word as it was tagged in its sentence; failing that, its likeliest reading.
WordId word_in_slot(const ThesaurusIndex& index, const SentenceSlot& slot, std::string_view typed,
                    std::string_view pos) {
  const auto tagged = slot.removed().size() == 1 && pos.empty()
                          ? index.vocabulary().find(slot.removed().front())
                          : std::nullopt;
  if (tagged && index.has(*tagged)) return *tagged;
  if (split_words(typed).size() > 1 && find_readings(index, typed, pos).empty()) {
    throw UsageError(
        "'{}' is more than one word, and no term of this thesaurus; put just one in the brackets",
        typed);
  }
  return require_readings(index, typed, pos).front();
}

/// Turns logarithms, best first, into shares of 1.
void normalize(std::vector<ScoredWord>& entries) {
  const double best = entries.front().score;
  double total = 0;
  for (ScoredWord& entry : entries) total += entry.score = std::exp(entry.score - best);
  for (ScoredWord& entry : entries) entry.score /= total;
}

/// fit(b, c) under the thesaurus's slot models. A pretrained one that cannot be run gives way to
/// the corpus's own.
std::vector<double> fits_of(const StoredThesaurus& thesaurus, const SentenceSlot& slot,
                            std::span<const WordId> words) {
  std::vector<const SlotModel*> models = {&thesaurus.evidence("substitute").model()};
  if (!models[0]->is_pretrained() || thesaurus.index().manifest().terms.size() == 1)
    return slot.fits(models, words);
  models.push_back(&thesaurus.scorer(1)->evidence()->model());
  try {
    models[0]->expect({&slot.slot(), 1}, thesaurus.runtime());
  } catch (const Error& error) {
    thesaurus.runtime().observer->warning(
        fmt::format("judging the sentence by the corpus's own model alone: {}", error.what()));
    models.erase(models.begin());
  }
  return slot.fits(models, words);
}

}  // namespace

WordList Thesaurus::substitute(std::string_view sentence, std::size_t top,
                               std::string_view pos) const {
  stored_->evidence("substitute");
  const ThesaurusIndex& index = stored_->index();
  const MarkedSentence marked = remove_brackets(sentence);
  const SentenceSlot slot(marked.text, marked.begin, marked.end, index.preprocessor(),
                          index.vocabulary());
  const WordId word = word_in_slot(index, slot, marked.word(), pos);

  std::vector<WordId> words = index.headwords();
  std::erase_if(words, [&](WordId other) {
    return other == word || index.vocabulary().pos(other) != index.vocabulary().pos(word);
  });
  const std::vector<double> fits = fits_of(*stored_, slot, words);
  std::vector<std::size_t> shortlist = best_fitting(fits, std::max(top, kShortlist));
  const auto neighbors = index.neighbors(word);
  for (const StoredNeighbor& neighbor : neighbors.first(std::min(kShortlist, neighbors.size()))) {
    const std::size_t place = std::ranges::lower_bound(words, neighbor.word) - words.begin();
    if (place < words.size() && std::ranges::count(shortlist, place) == 0)
      shortlist.push_back(place);
  }

  const Weighting to_logarithm{1, !index.manifest().terms.front().weighting.logarithm};
  WordList list{index.word(word), std::vector<ScoredWord>(shortlist.size())};
  parallel_for(shortlist.size(), stored_->runtime().threads, [&](std::size_t i, int) {
    const WordId other = words[shortlist[i]];
    const double likeness = pair_score(*stored_, word, other, /*roughly=*/true);
    list.entries[i] = {index.word(other),
                       to_logarithm(static_cast<float>(likeness)) + fits[shortlist[i]]};
  });
  std::ranges::stable_sort(list.entries, std::greater(), &ScoredWord::score);
  normalize(list.entries);
  list.entries.resize(std::min(top, list.entries.size()));
  for (ScoredWord& entry : list.entries) {
    std::string token = entry.word.token();
    std::ranges::replace(token, ' ', '_');
    entry.inflected =
        inflect_like(*stored_, index.vocabulary().find(token).value(), word, slot.slot().written());
  }
  return list;
}

}  // namespace pds
