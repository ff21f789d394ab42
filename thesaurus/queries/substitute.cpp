#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "methods/substitution.hpp"
#include "similarity/pds/evidence.hpp"
#include "thesaurus/queries/lookup.hpp"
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
    throw UsageError("'{}' is more than one word; put just one in the brackets", typed);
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

}  // namespace

WordList Thesaurus::substitute(std::string_view sentence, std::size_t top,
                               std::string_view pos) const {
  const SlotModel& model = stored_->evidence("substitute").model();
  const ThesaurusIndex& index = stored_->index();
  const MarkedSentence marked = remove_brackets(sentence);
  const SentenceSlot slot(marked.text, marked.begin, marked.end, index.preprocessor(),
                          index.vocabulary());
  const WordId word = word_in_slot(index, slot, marked.word(), pos);

  const auto neighbors = index.neighbors(word);
  std::vector<WordId> candidates;
  for (const StoredNeighbor& neighbor : neighbors) candidates.push_back(neighbor.word);
  const std::vector<double> fits = slot.log_fits(model, candidates);
  const Weighting to_logarithm{1, !index.manifest().terms.front().weighting.logarithm};
  WordList list{index.word(word), {}};
  for (std::size_t i = 0; i < neighbors.size(); ++i) {
    const Word other = index.word(candidates[i]);
    list.entries.push_back(
        {other, substitute_score(to_logarithm(neighbors[i].score), fits[i], other.frequency)});
  }
  std::ranges::stable_sort(list.entries, std::greater(), &ScoredWord::score);
  normalize(list.entries);
  list.entries.resize(stored_->available(word, top));
  return list;
}

}  // namespace pds
