#include "lm/kernel/normalizers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <numeric>
#include <vector>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "lm/kernel/sweep.hpp"
#include "lm/kernel/weight_stack.hpp"

namespace pds {
namespace {

/// To the precision of the factors that it is made of, which are floats.
double rounded_like_a_float(double value) {
  constexpr std::uint64_t kHalf = 1 << 28;
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value) + kHalf) & ~(2 * kHalf - 1));
}

/// Whether all numbers within `error` of `value` round alike. False for NaN.
bool rounds_surely(double value, double error) {
  return rounded_like_a_float(value - error) == rounded_like_a_float(value + error);
}

bool is_in_range(double value) {
  constexpr double kRange = 1e200;
  return value > 1 / kRange && value < kRange;
}

/// A frame holds the sum of all weights with the lists up to its own applied, so a list costs its
/// own length and not the vocabulary's.
///
/// The order of the lists, and so the last bits of a sum, depend on a context's neighbours in the
/// sweep, and those on the memory limit. So each result is rounded, and one that lies too near a
/// boundary of the rounding is computed again in the plain way (Ziv 1991).
class NormalizerPass {
 public:
  NormalizerPass(const MatchedContexts& contexts, std::span<ContextState> states)
      : contexts_(contexts), weights_(contexts.unigrams), states_(states) {
    const double total = std::accumulate(contexts.unigrams.begin(), contexts.unigrams.end(), 0.0);
    frames_.push_back({nullptr, total, total});
  }

  [[gnu::always_inline]] void prefetch(std::uint32_t context) const {
    __builtin_prefetch(&states_[context], 1);
    __builtin_prefetch(&contexts_.matches.log10_observed_only[context]);
  }
  void push(const FillerList& list) {
    double total = frames_.back().total + weights_.apply(list.chosen(), 0);
    total += weights_.apply(list.others(), contexts_.columns.chosen_width());
    frames_.push_back({&list, total, std::max(total, frames_.back().highest_total)});
  }
  void pop() {
    weights_.undo(frames_.back().list->others(), contexts_.columns.chosen_width());
    weights_.undo(frames_.back().list->chosen(), 0);
    frames_.pop_back();
  }
  /// A list that is only read costs less than a push and a pop, so that is the heaviest.
  void visit(std::uint32_t context, OwnLists own) {
    for (std::size_t i = 1; i < own.size(); ++i) push(*own[i]);
    normalize(context, own.empty() ? no_list_[0] : *own[0]);
    for (std::size_t i = 1; i < own.size(); ++i) pop();
  }

 private:
  void normalize(std::uint32_t context, const FillerList& last) {
    // A normaliser is a sum of differences, so it is as exact as the largest total on the way.
    // These are some hundred times the usual errors.
    constexpr double kErrorOfSum = 1e-12;
    constexpr double kErrorOfProduct = 1e-13;
    ContextState& state = states_[context];
    const double total = frames_.back().total + weights_.growth(last.chosen(), 0) +
                         weights_.growth(last.others(), contexts_.columns.chosen_width());
    // Templates whose only filler is the observed word have no list, so that word's weight is taken
    // out of the total and put back whole.
    const double listed =
        weights_[state.observed_column] * last.factor(state.observed_column, contexts_.columns);
    const double observed = listed * observed_only(context);
    const double normalizer = total - listed + (contexts_.exclude_observed ? 0 : observed);
    const double highest = std::max({total, normalizer, frames_.back().highest_total});
    if (rounds_surely(normalizer, kErrorOfSum * highest) &&
        rounds_surely(observed, kErrorOfProduct * observed)) {
      settle(state, normalizer, observed, ContextState::Way::kSwept);
    } else {
      visit_plainly(context);
    }
  }

  struct Frame {
    const FillerList* list;
    double total;
    double highest_total;
  };

  double observed_only(std::uint32_t context) const {
    return std::exp(std::numbers::ln10 * contexts_.matches.log10_observed_only[context]);
  }

  static void settle(ContextState& state, double normalizer, double observed,
                     ContextState::Way way) {
    state.normalizer = rounded_like_a_float(normalizer);
    state.observed = rounded_like_a_float(observed);
    const bool fits = is_in_range(state.normalizer) && is_in_range(state.observed);
    state.way = fits ? way : ContextState::Way::kInLogarithms;
  }

  void visit_plainly(std::uint32_t context) {
    // The second sweep works with differences too. This leaves it at least eight digits.
    constexpr double kLeastShare = 1e-7;
    ContextState& state = states_[context];
    plain_.resize(contexts_.unigrams.size());
    contexts_.weigh(context, plain_);
    const double observed =
        std::exchange(plain_[state.observed_column], 0) * observed_only(context);
    const double normalizer =
        std::reduce(plain_.begin(), plain_.end()) + (contexts_.exclude_observed ? 0 : observed);
    settle(state, normalizer, observed,
           normalizer >= kLeastShare * frames_[0].total ? ContextState::Way::kSwept
                                                        : ContextState::Way::kAlone);
  }

  const MatchedContexts& contexts_;
  WeightStack weights_;
  std::span<ContextState> states_;
  std::vector<Frame> frames_;
  std::vector<double> plain_;
  FillerList no_list_[1];
};

/// Deals the contexts into tasks, so that those with the same two heaviest lists stay together.
/// Those with the same heaviest list go to a few tasks, or `the _` would be one thread's work.
std::vector<std::vector<std::uint32_t>> deal_by_heaviest_lists(const TemplateMatches& matches,
                                                               std::size_t contexts, int threads) {
  constexpr std::size_t kContextsInTask = 32768;
  constexpr std::size_t kTasksOfAList = 8;
  std::vector<std::vector<std::uint32_t>> tasks(contexts / kContextsInTask + 1);
  WorkVector<std::uint32_t> task_of(contexts);
  parallel_blocks(contexts, kContextsInTask, threads, [&](auto begin, auto end, int) {
    for (std::size_t context = begin; context < end; ++context) {
      const ListKey* keys = matches.keys_of(context);
      task_of[context] = (mix_bits(keys[0]) + mix_bits(keys[1]) % kTasksOfAList) % tasks.size();
    }
  });
  for (std::uint32_t context = 0; context < contexts; ++context) {
    tasks[task_of[context]].push_back(context);
  }
  // The largest first, so that no thread starts a long task when the others are nearly done.
  std::ranges::sort(tasks, std::greater(), [](const auto& task) { return task.size(); });
  return tasks;
}

}  // namespace

void MatchedContexts::weigh(std::uint32_t context, std::span<double> weights) const {
  std::ranges::copy(unigrams, weights.begin());
  const auto multiply = [&](const FactorRow& row, std::size_t first) {
    for (std::size_t i = 0; i < row.head.size(); ++i) weights[first + i] *= row.head[i];
    for (const SparseFactor entry : row.tail) weights[entry.column] *= entry.factor;
  };
  for (const ListKey key : std::span(matches.keys_of(context), matches.stride)) {
    if (key == 0) break;
    multiply((*matches.lists)[key].chosen(), 0);
    multiply((*matches.lists)[key].others(), columns.chosen_width());
  }
}

void find_normalizers(const MatchedContexts& contexts, std::span<ContextState> states, int threads,
                      Progress& progress, std::uint64_t units) {
  const auto tasks = deal_by_heaviest_lists(contexts.matches, states.size(), threads);
  parallel_for(tasks.size(), threads, [&](std::size_t task, int) {
    NormalizerPass pass(contexts, states);
    Sweep(contexts.matches).run(tasks[task], pass);
    progress.advance(tasks[task].size() * units);
  });
}

}  // namespace pds
