#include "lm/kernel/context_sums.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "lm/kernel/nested_sums.hpp"
#include "lm/kernel/normalizers.hpp"
#include "lm/kernel/sweep.hpp"

namespace pds {
namespace {

/// The second sweep, for one thread: adds up the distributions of one group after another.
class GroupSummer {
 public:
  GroupSummer(const Matching& matching, const MatchedContexts& contexts,
              std::span<const ContextState> states)
      : matching_(matching),
        contexts_(contexts),
        states_(states),
        sweep_(contexts.matches),
        nested_(contexts.columns.chosen_width()) {}

  void prefetch(std::uint32_t /*context*/) const {}
  void push(const FillerList& list) { nested_.open(list.chosen()); }
  void pop() { nested_.close(); }
  void visit(std::uint32_t context, OwnLists own) {
    rows_.clear();
    for (const FillerList* list : own) rows_.push_back(list->chosen());
    nested_.add_product(rows_, 1 / states_[context].normalizer);
  }

  /// `first` is the number of the group's first context. The result lasts until the next call.
  GroupSums sum(const SumRequest& request, std::size_t index, std::uint32_t first,
                std::span<const WordId> tokens) {
    const Group& group = request.groups[index];
    const auto states = states_.subspan(first, group.positions.size());
    log10_observed_.resize(states.size());
    std::vector<std::uint32_t> swept;
    double own_sum = 0;
    for (std::uint32_t i = 0; i < states.size(); ++i) {
      if (states[i].way == ContextState::Way::kInLogarithms) continue;
      if (states[i].way == ContextState::Way::kSwept) swept.push_back(first + i);
      const double observed = states[i].observed / states[i].normalizer;
      own_sum += observed;
      log10_observed_[i] = static_cast<float>(std::log10(observed));
    }
    nested_.clear();
    sweep_.run(swept, *this);
    sums_.resize(request.columns.size());
    // Rounding can leave a tiny sum below 0.
    for (std::size_t b = 0; b < sums_.size(); ++b)
      sums_[b] = std::max(0.0, nested_[b] * contexts_.unigrams[b]);
    for (std::uint32_t i = 0; i < states.size(); ++i) {
      if (states[i].way == ContextState::Way::kAlone) add_alone(first + i);
    }
    // The lists lack some of the observed word's weights.
    if (const std::uint32_t own = contexts_.columns.column_of(group.word); own < sums_.size())
      sums_[own] = contexts_.exclude_observed ? 0 : own_sum;
    for (std::uint32_t i = 0; i < states.size(); ++i) {
      if (states[i].way != ContextState::Way::kInLogarithms) continue;
      log10_observed_[i] = add_in_logarithms(
          request, context_at(tokens, group.positions[i], matching_.window), group.word);
    }
    return {index, sums_, log10_observed_};
  }

 private:
  void add_alone(std::uint32_t context) {
    weights_.resize(contexts_.unigrams.size());
    contexts_.weigh(context, weights_);
    for (std::size_t b = 0; b < sums_.size(); ++b)
      sums_[b] += weights_[b] / states_[context].normalizer;
  }

  float add_in_logarithms(const SumRequest& request, const SlotContext& context, WordId word) {
    weights_.resize(matching_.model.vocabulary_size());
    matching_.model.log10_weights(context, weights_);
    const double log10_observed = normalize_seen(weights_, word, request.normalization);
    for (std::size_t b = 0; b < sums_.size(); ++b) sums_[b] += weights_[request.columns[b]];
    matching_.progress.advance(0);
    return static_cast<float>(log10_observed);
  }

  const Matching& matching_;
  const MatchedContexts& contexts_;
  std::span<const ContextState> states_;
  Sweep sweep_;
  NestedSums nested_;
  std::vector<FactorRow> rows_;
  std::vector<double> sums_;
  std::vector<double> weights_;
  std::vector<float> log10_observed_;
};

/// Copies the windows at `positions` into a text of their own, and makes them point into that.
WorkVector<WordId> gather_windows(std::span<const WordId> tokens, std::span<Position> positions,
                                  int window, int threads) {
  constexpr std::size_t kAhead = 16;
  const std::size_t width = 2 * window + 1;
  WorkVector<WordId> windows(positions.size() * width);
  parallel_blocks(positions.size(), 1 << 16, threads, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t i = begin; i < end; ++i) {
      __builtin_prefetch(&tokens[positions[std::min(i + kAhead, end - 1)]]);
      const auto [left, right] = context_at(tokens, positions[i], window);
      positions[i] = static_cast<Position>(i * width + window);
      std::copy_n(left.data(), left.size() + 1 + right.size(),
                  &windows[positions[i] - left.size()]);
    }
  });
  return windows;
}

/// What all passes of one request share.
struct Job {
  Matching matching;
  std::span<const WordId> tokens;
  const SumRequest& request;
  std::vector<double> unigrams;  ///< By column.
  /// What a context counts for in the progress, in each sweep.
  std::uint64_t sweep_units;
  const GroupSink& sink;
  /// Whether the tokens are too many to have at hand while the trie is walked.
  bool gathers_windows;
};

TemplateMatches match_groups(const Job& job, std::span<const Group> groups,
                             std::span<const std::uint32_t> firsts, std::uint64_t most_list_bytes) {
  const Matching& matching = job.matching;
  WorkVector<Position> positions(firsts.back());
  for (std::size_t i = 0; i < groups.size(); ++i)
    std::ranges::copy(groups[i].positions, positions.begin() + firsts[i]);
  if (!job.gathers_windows)
    return match_templates(matching, job.tokens, positions, most_list_bytes);
  const WorkVector<WordId> windows =
      gather_windows(job.tokens, positions, matching.window, matching.runtime.threads);
  return match_templates(matching, windows, positions, most_list_bytes);
}

/// One pass, over the groups from `begin` to `end`. Returns the bytes of its lists.
std::uint64_t sum_groups(const Job& job, std::size_t begin, std::size_t end,
                         std::uint64_t most_list_bytes) {
  const Matching& matching = job.matching;
  const int threads = matching.runtime.threads;
  const auto groups = job.request.groups.subspan(begin, end - begin);
  std::vector<std::uint32_t> firsts{0};
  for (const Group& group : groups) firsts.push_back(firsts.back() + group.positions.size());
  const TemplateMatches matches = match_groups(job, groups, firsts, most_list_bytes);
  const MatchedContexts contexts{matches, matching.columns, job.unigrams,
                                 job.request.normalization.exclude_observed};

  WorkVector<ContextState> states(firsts.back());
  parallel_for(groups.size(), threads, [&](std::size_t i, int) {
    std::fill_n(states.begin() + firsts[i], groups[i].positions.size(),
                ContextState{.observed_column = matching.columns.column_of(groups[i].word)});
  });
  find_normalizers(contexts, states, threads, matching.progress, job.sweep_units);

  std::vector<std::optional<GroupSummer>> summers(threads);
  parallel_for(groups.size(), threads, [&](std::size_t i, int worker) {
    if (!summers[worker]) summers[worker].emplace(matching, contexts, states);
    job.sink(summers[worker]->sum(job.request, begin + i, firsts[i], job.tokens));
    matching.progress.advance(groups[i].positions.size() * job.sweep_units);
  });
  return matches.lists->bytes();
}

/// Its keys, its place in each walk, its window and a few numbers.
std::uint64_t bytes_beside_lists(const TemplateShapes& shapes) {
  return shapes.count() * sizeof(ListKey) + 12 * (shapes.most_left() + 1) +
         (2 * shapes.window + 1) * sizeof(WordId) + 16;
}

/// The size of the lists cannot be known beforehand. So a pass that overflows is begun again with
/// fewer contexts, and each pass that fits tells how large the next may be.
void sum_in_passes(const Job& job, const TemplateShapes& shapes, std::uint64_t contexts,
                   std::uint64_t working_bytes) {
  const auto groups = job.request.groups;
  const std::uint64_t each = bytes_beside_lists(shapes);
  const std::uint64_t limit = UINT32_MAX / (2 * shapes.window + 1) / 2;
  std::uint64_t most = std::min(contexts, limit);
  while (most > 1 &&
         pass_bytes(most, job.tokens.size(), shapes.order, shapes.window) > working_bytes)
    most = most * 7 / 8;
  for (std::size_t begin = 0, end = 0; begin < groups.size(); begin = end) {
    const std::uint64_t even = contexts / (contexts / (most + 1) + 1);
    std::uint64_t taken = groups[begin].positions.size();
    for (end = begin + 1; end < groups.size() && taken <= even; ++end)
      taken += groups[end].positions.size();
    try {
      const std::uint64_t room = working_bytes - std::min(working_bytes, taken * each);
      const bool is_least = end == begin + 1 || most == 0;
      const std::uint64_t lists = sum_groups(job, begin, end, is_least ? UINT64_MAX : room);
      const double growth =
          0.95 * static_cast<double>(working_bytes) / static_cast<double>(taken * each + lists + 1);
      most = std::min(limit, static_cast<std::uint64_t>(static_cast<double>(taken) * growth));
      contexts -= taken;
    } catch (const TooManyLists&) {
      most = std::min(most, taken) * 2 / 3;
      end = begin;
    }
  }
}

}  // namespace

// The lists grow about as the geometric mean of the contexts and the corpus: a pass needs those of
// the common templates, however small it is.
std::uint64_t pass_bytes(std::uint64_t contexts, std::uint64_t tokens, int order, int window) {
  constexpr double kListBytes = 40;
  const double mean = std::sqrt(static_cast<double>(contexts) * static_cast<double>(tokens));
  return contexts * bytes_beside_lists({order, window}) +
         static_cast<std::uint64_t>(kListBytes * mean);
}

void sum_context_distributions(const TemplateModel& model, std::span<const WordId> tokens,
                               int window, const SumRequest& request, std::uint64_t working_bytes,
                               const Runtime& runtime, const GroupSink& sink) {
  const TemplateShapes shapes{model.language_model().order(), window};
  // The sweeps need templates, and take the observed word to be the one token in its slot.
  const auto is_its_token = [&](const Group& group) {
    return group.spans.empty() &&
           (group.positions.empty() || tokens[group.positions[0]] == group.word);
  };
  if (window == 0 || shapes.order == 1 || !std::ranges::all_of(request.groups, is_its_token)) {
    const auto weigh = [&](Position start, std::uint32_t length, std::span<double> weights) {
      model.log10_weights(context_at(tokens, start, window, length), weights);
    };
    return sum_one_by_one(request, model.vocabulary_size(), weigh, runtime, sink);
  }
  const std::uint64_t walks = shapes.most_left() + 1;
  std::uint64_t contexts = 0;
  for (const Group& group : request.groups) contexts += group.positions.size();
  // Matching and the two sweeps count for a third each.
  Progress progress(runtime, "slot distributions", contexts * walks * 3);

  const double temperature = request.normalization.temperature;
  const ColumnOrder columns(model.vocabulary_size(), request.columns);
  Job job{{model, columns, window, temperature, runtime, progress},
          tokens,
          request,
          std::vector<double>(columns.width()),
          walks,
          sink,
          tokens.size_bytes() > spare_memory() / 8};
  for (WordId word = 0; word < model.vocabulary_size(); ++word) {
    job.unigrams[columns.column_of(word)] =
        std::pow(10.0, model.unigram_log10_phi()[word] / temperature);
  }
  sum_in_passes(job, shapes, contexts, working_bytes);
}

}  // namespace pds
