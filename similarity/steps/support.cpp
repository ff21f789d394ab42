#include "similarity/steps/support.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "similarity/steps/gate.hpp"
#include "similarity/steps/step.hpp"

namespace pds {
namespace {

constexpr double kTimesLikelier = 5;
constexpr std::size_t kOrdinaryWords = 7;
/// Support describes the corpus, so every method and seed looks at the same contexts.
constexpr std::uint64_t kSupportSeed = 1;

/// The same scores, whose lists of neighbours go through a Support.
class WithSupport final : public Rescored {
 public:
  WithSupport(std::unique_ptr<Similarity> plain, Support support)
      : Rescored(std::move(plain), [](TargetIndex, std::span<float>) {}),
        support_(std::move(support)) {}

  const Support* support() const override { return &support_; }

 private:
  Support support_;
};

Step::Apply read_support(SettingsReader& settings) {
  settings.allow("min_support");
  const int least = settings.has("min_support")
                        ? settings.number<int>("min_support", 0, 0, Support::kMostContexts)
                        : 0;
  return [=](Scoring& scoring) {
    // A thesaurus shows the support, even if its lists ask for none.
    const auto model = least > 0 || scoring.sections != nullptr ? scoring.model() : nullptr;
    if (model == nullptr) return;
    Support support(model, scoring.corpus, scoring.targets, least, scoring.scores->outside(),
                    scoring.runtime.threads);
    scoring.scores = std::make_unique<WithSupport>(std::move(scoring.scores), std::move(support));
  };
}

}  // namespace

SupportingSlots::SupportingSlots(const SlotModel& model, const Vocabulary& vocabulary,
                                 std::span<const Slot> slots, std::span<const WordId> alike)
    : model_(model), vocabulary_(vocabulary), slots_(slots) {
  // The ordinary word is the median of some from all over the range of frequencies.
  for (std::size_t i = 0; i < kOrdinaryWords; ++i)
    ordinary_.push_back(alike[(2 * i + 1) * alike.size() / (2 * kOrdinaryWords)]);
}

std::vector<double> SupportingSlots::lifts(std::span<const WordId> words) const {
  std::vector<double> rows = model_.log10_weights_of(slots_, words, {});
  for (std::size_t b = 0; b < words.size(); ++b) {
    const double frequency = std::log10(vocabulary_.count(words[b]));
    for (std::size_t i = b; i < rows.size(); i += words.size()) rows[i] -= frequency;
  }
  return rows;
}

std::vector<int> SupportingSlots::count(std::span<const WordId> words) {
  std::vector<WordId> asked(words.begin(), words.end());
  if (bars_.empty()) asked.insert(asked.end(), ordinary_.begin(), ordinary_.end());
  std::vector<double> rows = lifts(asked);
  std::vector<int> supports(words.size());
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const auto row = std::span(rows).subspan(i * asked.size(), asked.size());
    if (const auto ordinary = row.subspan(words.size()); !ordinary.empty()) {
      std::ranges::sort(ordinary);
      bars_.push_back(ordinary[kOrdinaryWords / 2] + std::log10(kTimesLikelier));
    }
    for (std::size_t b = 0; b < words.size(); ++b) supports[b] += row[b] > bars_[i] ? 1 : 0;
  }
  return supports;
}

Support::Support(std::shared_ptr<const SlotModel> model, const Corpus& corpus,
                 const TargetSet& targets, int least, std::shared_ptr<const OutsideView> outside,
                 int threads)
    : model_(std::move(model)),
      corpus_(corpus),
      targets_(targets),
      least_(least),
      outside_(std::move(outside)),
      sample_(sample_contexts(corpus, targets.words, 4 * kMostContexts, kSupportSeed, threads)) {}

std::vector<Slot> Support::distinct_contexts(TargetIndex word) const {
  const auto known = model_->known_occurrences(targets_.words[word]);
  std::vector<Slot> slots;
  std::vector<std::uint64_t> seen;
  for (const Position at : shuffled(known.empty() ? sample_.of(word) : known, kSupportSeed)) {
    const std::uint64_t context = context_identity(corpus_.tokens(), at);
    if (std::ranges::count(seen, context) > 0) continue;
    seen.push_back(context);
    slots.push_back(corpus_.slot(at));
    if (slots.size() == kMostContexts) break;
  }
  return slots;
}

// The text and the model are both read at random. They take turns, so that one at a time must fit.
void Support::select(std::span<const TargetIndex> words,
                     std::span<std::vector<Neighbor>> candidates, std::size_t top,
                     const Runtime& runtime) const {
  constexpr std::size_t kWordsInTurn = 1024;
  Progress progress(runtime, "counting support", words.size());
  for (std::size_t first = 0; first < words.size(); first += kWordsInTurn) {
    std::vector<std::vector<Slot>> slots(std::min(kWordsInTurn, words.size() - first));
    parallel_for(slots.size(), runtime.threads,
                 [&](std::size_t i, int) { slots[i] = distinct_contexts(words[first + i]); });
    parallel_for(slots.size(), runtime.threads, [&](std::size_t i, int) {
      select_by(words[first + i], slots[i], candidates[first + i], top);
      progress.advance();
    });
  }
}

int Support::least_for(TargetIndex a, TargetIndex b) const {
  const bool is_open = outside_ != nullptr && pair_trust(outside_->word(a), outside_->word(b)) > 0;
  return is_open ? std::min(least_, 1) : least_;
}

void Support::select_by(TargetIndex word, std::span<const Slot> slots,
                        std::vector<Neighbor>& candidates, std::size_t top) const {
  SupportingSlots supporting(*model_, corpus_.vocabulary(), slots, targets_.words);

  // Counting is the costly part, so it stops once the list is full.
  const std::size_t countable = std::min(candidates.size(), kMostCounted);
  int most = 0;
  std::size_t counted = 0;
  for (std::size_t kept = 0; kept < top && counted < countable;) {
    // As many as will probably fill it.
    const std::size_t wanted = (top - kept) * (counted + 9) / (kept + 8) + 4;
    const auto batch =
        std::span(candidates).subspan(counted, std::min(wanted, countable - counted));
    std::vector<WordId> words;
    for (const Neighbor& neighbor : batch) words.push_back(targets_.words[neighbor.target]);
    const std::vector<int> supports = supporting.count(words);
    for (std::size_t b = 0; b < batch.size(); ++b) {
      const int support = supports[b];
      batch[b].support = support;
      kept += support >= least_for(word, batch[b].target) ? 1 : 0;
      most = std::max(most, support);
    }
    counted += batch.size();
  }
  std::erase_if(candidates, [&](const Neighbor& neighbor) {
    return neighbor.support < std::min(least_for(word, neighbor.target), most);
  });
  candidates.resize(std::min(top, candidates.size()));
  candidates.shrink_to_fit();
}

extern const Step kSupportStep{"support", read_support};

}  // namespace pds
