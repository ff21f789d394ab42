#include "lm/kernel/context_sums.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <numeric>
#include <vector>

#include "base/parallel.hpp"
#include "base/random.hpp"
#include "lm/kernel/sweep.hpp"
#include "lm/kernel/template_matches.hpp"
#include "lm/kernel/weight_stack.hpp"

namespace pds {
namespace {

struct ContextState {
  double reciprocal;  ///< 1 / Z, or 0 if the context has to be computed on its own.
  double observed;    ///< The observed word's weight over Z.
  std::uint32_t observed_column;
};

/// The first sweep: finds each context's normaliser. A frame holds the sum of all weights with the
/// lists up to its own applied, so a list costs its own length and not the vocabulary's.
class NormalizerPass {
 public:
  NormalizerPass(std::span<const double> unigrams, const ColumnOrder& columns,
                 const TemplateMatches& matches, bool exclude_observed,
                 std::span<ContextState> states)
      : weights_(unigrams),
        columns_(columns),
        matches_(matches),
        exclude_observed_(exclude_observed),
        states_(states) {
    const double total = std::accumulate(unigrams.begin(), unigrams.end(), 0.0);
    frames_.push_back({nullptr, total, total});
  }

  [[gnu::always_inline]] void prefetch(std::uint32_t context) const {
    __builtin_prefetch(&states_[context], 1);
    __builtin_prefetch(&matches_.log10_observed_only[context]);
  }
  void push(const FillerList& list) {
    double total = frames_.back().total + weights_.apply(list.chosen(), 0);
    total += weights_.apply(list.others(), columns_.chosen_width());
    frames_.push_back({&list, total, std::max(total, frames_.back().highest_total)});
  }
  void pop() {
    weights_.undo(frames_.back().list->others(), columns_.chosen_width());
    weights_.undo(frames_.back().list->chosen(), 0);
    frames_.pop_back();
  }
  void visit(std::uint32_t context, const FillerList& last) {
    // A normaliser is a sum of differences, so it is as exact as the largest total on the way.
    // This leaves it at least eight digits.
    constexpr double kLeastShare = 1e-7;
    constexpr double kRange = 1e200;
    ContextState& state = states_[context];
    const double total = frames_.back().total + weights_.growth(last.chosen(), 0) +
                         weights_.growth(last.others(), columns_.chosen_width());
    // Templates whose only filler is the observed word have no list, so that word's weight is taken
    // out of the total and put back whole.
    const double listed =
        weights_[state.observed_column] * last.factor(state.observed_column, columns_);
    const double observed =
        listed * std::exp(std::numbers::ln10 * matches_.log10_observed_only[context]);
    const double normalizer = total - listed + (exclude_observed_ ? 0 : observed);
    const bool is_exact =  // Every comparison with NaN fails.
        normalizer >= kLeastShare * std::max(total, frames_.back().highest_total) &&
        normalizer > 1 / kRange && normalizer < kRange && observed > 1 / kRange &&
        observed < kRange;
    state.reciprocal = is_exact ? 1 / normalizer : 0;
    state.observed = observed * state.reciprocal;
  }

 private:
  struct Frame {
    const FillerList* list;
    double total;
    double highest_total;
  };

  WeightStack weights_;
  const ColumnOrder& columns_;
  const TemplateMatches& matches_;
  bool exclude_observed_;
  std::span<ContextState> states_;
  std::vector<Frame> frames_;
};

/// The second sweep: adds up one group's distributions. A list's change to the weights counts for
/// every context below it, so it is added once, times the sum of their 1 / Z.
class SumPass {
 public:
  SumPass(std::span<const double> chosen_unigrams, std::span<const ContextState> states)
      : weights_(chosen_unigrams), states_(states), sums_(chosen_unigrams.size()) {}

  void start() {
    std::ranges::fill(sums_, 0.0);
    frames_.assign(1, {nullptr, 0});
  }
  void prefetch(std::uint32_t /*context*/) const {}
  void push(const FillerList& list) {
    weights_.apply(list.chosen(), 0);
    frames_.push_back({&list, 0});
  }
  void pop() {
    const Frame frame = frames_.back();
    frames_.pop_back();
    weights_.add_growth_and_undo(frame.list->chosen(), frame.reciprocals, sums_.data());
    frames_.back().reciprocals += frame.reciprocals;
  }
  void visit(std::uint32_t context, const FillerList& last) {
    weights_.add_growth(last.chosen(), states_[context].reciprocal, sums_.data());
    frames_.back().reciprocals += states_[context].reciprocal;
  }
  std::span<double> finish() {
    for (std::size_t column = 0; column < sums_.size(); ++column) {
      // The unigram weights count for every context. Rounding can leave a tiny sum below 0.
      sums_[column] = std::max(0.0, sums_[column] + frames_[0].reciprocals * weights_[column]);
    }
    return sums_;
  }

 private:
  struct Frame {
    const FillerList* list;
    double reciprocals;
  };

  WeightStack weights_;
  std::span<const ContextState> states_;
  BigVector<double> sums_;
  std::vector<Frame> frames_;
};

/// What all passes of one request share.
struct Job {
  const TemplateModel& model;
  std::span<const WordId> tokens;
  int window;
  const SumRequest& request;
  ColumnOrder columns;
  std::vector<double> unigrams;  ///< By column.
  int threads;
  Progress& progress;
  /// What a context counts for in `progress`, in each sweep.
  std::uint64_t sweep_units;
};

/// Deals the contexts into tasks, so that those with the same two heaviest lists stay together.
/// Those with the same heaviest list go to a few tasks, or `the _` would be one thread's work.
std::vector<std::vector<std::uint32_t>> deal_by_heaviest_lists(const TemplateMatches& matches,
                                                               std::size_t contexts, int threads) {
  constexpr std::size_t kContextsInTask = 32768;
  constexpr std::size_t kTasksOfAList = 8;
  std::vector<std::vector<std::uint32_t>> tasks(contexts / kContextsInTask + 1);
  BigVector<std::uint32_t> task_of(contexts);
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

void find_normalizers(const Job& job, const TemplateMatches& matches,
                      std::span<ContextState> states) {
  const auto tasks = deal_by_heaviest_lists(matches, states.size(), job.threads);
  parallel_for(tasks.size(), job.threads, [&](std::size_t task, int) {
    NormalizerPass pass(job.unigrams, job.columns, matches,
                        job.request.normalization.exclude_observed, states);
    Sweep(matches).run(tasks[task], pass);
    job.progress.advance(tasks[task].size() * job.sweep_units);
  });
}

/// `first` is the number of the group's first context.
void sum_group(const Job& job, std::size_t index, std::uint32_t first,
               std::span<const ContextState> states, Sweep& sweep, SumPass& pass,
               const GroupSink& sink) {
  const SumRequest& request = job.request;
  const Group& group = request.groups[index];
  std::vector<float> log10_observed(group.positions.size());
  std::vector<std::uint32_t> swept;
  std::vector<std::uint32_t> alone;
  double own_sum = 0;
  for (std::uint32_t i = 0; i < group.positions.size(); ++i) {
    if (states[first + i].reciprocal == 0) {
      alone.push_back(i);
      continue;
    }
    swept.push_back(first + i);
    own_sum += states[first + i].observed;
    log10_observed[i] = static_cast<float>(std::log10(states[first + i].observed));
  }
  pass.start();
  sweep.run(swept, pass);
  const auto sums = pass.finish().first(request.columns.size());
  // The lists lack some of the observed word's weights.
  if (const std::uint32_t own = job.columns.column_of(group.word); own < sums.size()) {
    sums[own] = request.normalization.exclude_observed ? 0 : own_sum;
  }
  job.progress.advance(swept.size() * job.sweep_units);

  std::vector<double> probabilities(alone.empty() ? 0 : job.model.vocabulary_size());
  for (const std::uint32_t i : alone) {
    job.model.log10_weights(context_at(job.tokens, group.positions[i], job.window), probabilities);
    log10_observed[i] =
        static_cast<float>(normalize_seen(probabilities, group.word, request.normalization));
    for (std::size_t b = 0; b < sums.size(); ++b) sums[b] += probabilities[request.columns[b]];
    job.progress.advance(job.sweep_units);
  }
  sink({index, sums, log10_observed});
}

/// One pass: the groups from `begin` to `end`.
void sum_groups(const Job& job, std::size_t begin, std::size_t end, const GroupSink& sink) {
  const auto groups = job.request.groups.subspan(begin, end - begin);
  std::vector<std::uint32_t> firsts{0};
  for (const Group& group : groups) firsts.push_back(firsts.back() + group.positions.size());
  BigVector<Position> positions(firsts.back());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    std::ranges::copy(groups[i].positions, positions.begin() + firsts[i]);
  }
  const TemplateMatches matches = match_templates(
      job.model.language_model(), job.model.index(), job.columns, job.tokens, positions, job.window,
      job.request.normalization.temperature, job.threads, job.progress);

  BigVector<ContextState> states(positions.size());
  parallel_for(groups.size(), job.threads, [&](std::size_t i, int) {
    std::fill_n(states.begin() + firsts[i], groups[i].positions.size(),
                ContextState{0, 0, job.columns.column_of(groups[i].word)});
  });
  find_normalizers(job, matches, states);

  struct Worker {
    Sweep sweep;
    SumPass pass;
  };
  std::vector<std::unique_ptr<Worker>> workers(job.threads);
  parallel_for(groups.size(), job.threads, [&](std::size_t i, int number) {
    std::unique_ptr<Worker>& worker = workers[number];
    if (!worker) {
      const auto chosen = std::span(job.unigrams).first(job.columns.chosen_width());
      worker = std::make_unique<Worker>(Worker{Sweep(matches), SumPass(chosen, states)});
    }
    sum_group(job, begin + i, firsts[i], states, worker->sweep, worker->pass, sink);
  });
}

}  // namespace

std::uint64_t working_bytes_per_context(int order, int window) {
  constexpr std::uint64_t kListsAndStates = 150;
  return TemplateShapes{order, window}.count() * sizeof(ListKey) + kListsAndStates;
}

void sum_context_distributions(const TemplateModel& model, std::span<const WordId> tokens,
                               int window, const SumRequest& request, std::uint64_t working_bytes,
                               const Runtime& runtime, const GroupSink& sink) {
  const TemplateShapes shapes{model.language_model().order(), window};
  // The sweeps need templates, and take the observed word to be the one token in its slot.
  const auto is_its_token = [&](const Group& group) {
    return group.length == 1 &&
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

  Job job{model,
          tokens,
          window,
          request,
          ColumnOrder(model.vocabulary_size(), request.columns),
          {},
          runtime.threads,
          progress,
          walks};
  job.unigrams.resize(job.columns.width());
  for (WordId word = 0; word < model.vocabulary_size(); ++word) {
    job.unigrams[job.columns.column_of(word)] =
        std::pow(10.0, model.unigram_log10_phi()[word] / request.normalization.temperature);
  }

  // Passes of about equal size, cut between groups.
  constexpr std::uint64_t kMostInPass = 100'000'000;
  const std::uint64_t most = std::clamp<std::uint64_t>(
      working_bytes / working_bytes_per_context(shapes.order, shapes.window), 1, kMostInPass);
  const std::uint64_t in_pass = contexts / (contexts / most + 1);
  std::size_t begin = 0;
  std::uint64_t taken = 0;
  for (std::size_t end = 1; end <= request.groups.size(); ++end) {
    taken += request.groups[end - 1].positions.size();
    if (taken <= in_pass && end < request.groups.size()) continue;
    sum_groups(job, begin, end, sink);
    begin = end;
    taken = 0;
  }
}

}  // namespace pds
