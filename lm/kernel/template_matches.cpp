#include "lm/kernel/template_matches.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>
#include <vector>

#include "base/parallel.hpp"
#include "lm/kernel/window_model.hpp"

namespace pds {
namespace {

/// How many elements ahead of its work a loop prefetches.
constexpr std::size_t kLookAhead = 12;

/// A context on its way down the trie.
struct ContextCursor {
  WordId word;  ///< What it was last sorted by.
  std::uint32_t context;
  Position position;
};

std::span<ContextCursor> first_run(std::span<ContextCursor> cursors) {
  std::size_t size = 1;
  while (size < cursors.size() && cursors[size].word == cursors[0].word) ++size;
  return cursors.first(size);
}

/// One thread's part of a walk: the templates with one number of left words.
/// Contexts are sorted by one more word at each step, so those that share a template form a run,
/// and its fillers are found once for all of them. The model holds every n-gram's prefix, so the
/// fillers of (j, r + 1) are among those of (j, r), and a run that has none left is done.
class TrieWalk {
 public:
  TrieWalk(const LanguageModel& model, const SlotIndex& index, const ColumnOrder& columns,
           std::span<const WordId> tokens, TemplateShapes shapes, double temperature,
           TemplateMatches& matches)
      : model_(model),
        index_(index),
        tokens_(tokens),
        shapes_(shapes),
        matches_(matches),
        writer_(columns, temperature),
        run_of_word_(model.vocabulary().size(), kNoRun) {}

  /// `cursors` are sorted by the first word of their templates.
  void walk(int left, std::span<ContextCursor> cursors, std::size_t segment) {
    left_ = left;
    most_right_ = shapes_.most_right(left);
    first_template_ = shapes_.first_of(left);
    writer_.start_segment(segment);
    while (!cursors.empty()) {
      const auto run = first_run(cursors);
      cursors = cursors.subspan(run.size());
      if (left == 0) {
        start_at_slot(run);
      } else {
        descend(run, 1, run[0].word);
      }
    }
    writer_.finish_segment(*matches_.lists);
  }

 private:
  static constexpr std::uint32_t kNoRun = ~std::uint32_t{0};

  /// Contexts that go on with the same word.
  struct Run {
    std::span<ContextCursor> cursors;
    WordId word;
    std::uint32_t fillers_end;
  };
  struct Hit {
    std::uint32_t run;
    WordId filler;
    NodeId node;
  };
  /// What the walk holds for one number of right words.
  struct Step {
    std::vector<Run> runs;
    BigVector<Filler> fillers;
  };

  /// The weight is rho where the n-gram ends the window or is of the top order, and phi otherwise;
  /// see SlotIndex.
  Filler filler_at(int right, WordId last_word, WordId filler, NodeId node) const {
    const int length = left_ + 1 + right;
    const float log10_rho = index_.log10_rho(length)[node];
    const bool ends_window = right == shapes_.window || last_word == kSentenceEnd;
    if (ends_window || length == shapes_.order) return {filler, log10_rho, {}};
    const TrieLevel& level = model_.level(length);
    return {filler, log10_rho + level.log10_backoff(node), level.children(node)};
  }

  [[gnu::always_inline]] void prefetch_filler(int length, NodeId node) const {
    __builtin_prefetch(index_.log10_rho(length).data() + node);
    model_.level(length).prefetch_record(node);
  }

  /// The templates that start with the slot.
  void start_at_slot(std::span<ContextCursor> cursors) {
    const WordId word = cursors[0].word;
    const auto bigrams = index_.extensions(2, word);
    BigVector<Filler>& fillers = steps_[1].fillers;
    fillers.resize(bigrams.size());
    for (std::size_t i = 0; i < bigrams.size(); ++i) {
      if (i + kLookAhead < bigrams.size()) prefetch_filler(2, bigrams[i + kLookAhead].node);
      fillers[i] = filler_at(1, word, bigrams[i].filler, bigrams[i].node);
    }
    match(cursors, 1, word, fillers);
  }

  /// Follows the left words; the first `length` of them are `node`.
  void descend(std::span<ContextCursor> cursors, int length, NodeId node) {
    const TrieLevel& level = model_.level(length + 1);
    const NodeRange children = model_.level(length).children(node);
    if (children.empty()) return;
    if (length == left_) {
      BigVector<Filler>& fillers = steps_[0].fillers;
      fillers.clear();
      for (NodeId child = children.begin; child < children.end; ++child) {
        const WordId word = level.word(child);
        if (is_filler(word)) fillers.push_back(filler_at(0, word, word, child));
      }
      match(cursors, 0, kUnknownWord, fillers);
      return;
    }
    sort_by_word_at(cursors, length - left_);
    while (!cursors.empty()) {
      const auto run = first_run(cursors);
      cursors = cursors.subspan(run.size());
      const NodeId child = level.find(children, run[0].word);
      if (child != kNoNode) descend(run, length + 1, child);
    }
  }

  /// Gives the contexts their template with `right` words, then goes on to the longer ones.
  void match(std::span<ContextCursor> cursors, int right, WordId last_word,
             std::span<const Filler> fillers) {
    if (fillers.empty()) return;
    assign_list(cursors, right, fillers);
    if (right == most_right_ || last_word == kSentenceEnd) return;

    Step& next = steps_[right + 1];
    sort_by_word_at(cursors, right + 1);
    next.runs.clear();
    while (!cursors.empty()) {
      next.runs.push_back({first_run(cursors), cursors[0].word, 0});
      cursors = cursors.subspan(next.runs.back().cursors.size());
    }
    find_continuations(model_.level(left_ + right + 2), fillers, next.runs);
    scatter_hits(right + 1, next);
    std::uint32_t begin = 0;
    for (const Run& run : next.runs) {
      match(run.cursors, right + 1, run.word,
            std::span(next.fillers).subspan(begin, run.fillers_end - begin));
      begin = run.fillers_end;
    }
  }

  /// Writes the list only if some context needs it. A template whose only filler is the observed
  /// word changes one weight, which is kept with the context.
  void assign_list(std::span<const ContextCursor> cursors, int right,
                   std::span<const Filler> fillers) {
    ListKey key = 0;
    for (const ContextCursor& cursor : cursors) {
      if (fillers.size() == 1 && fillers[0].word == tokens_[cursor.position]) {
        matches_.log10_observed_only[cursor.context] += fillers[0].log10_weight * writer_.power();
        continue;
      }
      if (key == 0) key = writer_.add(fillers);
      matches_.keys[cursor.context * matches_.stride + first_template_ + right] = key;
    }
  }

  /// Lists in `hits_` the children of `fillers` that end in the word of a run.
  /// For each filler it either reads all children or searches for each run's word, whichever is
  /// cheaper. Fillers are taken in rising order, which the lists need.
  void find_continuations(const TrieLevel& level, std::span<const Filler> fillers,
                          std::span<const Run> runs) {
    // A search costs about as much as reading this many children in turn.
    constexpr std::size_t kSearchCost = 12;
    hits_.clear();
    for (std::uint32_t run = 0; run < runs.size(); ++run) run_of_word_[runs[run].word] = run;
    for (std::size_t i = 0; i < fillers.size(); ++i) {
      if (i + kLookAhead < fillers.size()) {
        level.prefetch_word(fillers[i + kLookAhead].children.begin);
      }
      const NodeRange children = TrieLevel::candidates(fillers[i].children, runs.back().word);
      if (children.size() <= kSearchCost * runs.size()) {
        for (NodeId node = children.begin; node < children.end; ++node) {
          const std::uint32_t run = run_of_word_[level.word(node)];
          if (run != kNoRun) hits_.push_back({run, fillers[i].word, node});
        }
      } else {
        for (std::uint32_t run = 0; run < runs.size(); ++run) {
          const NodeId node = level.find(children, runs[run].word);
          if (node != kNoNode) hits_.push_back({run, fillers[i].word, node});
        }
      }
    }
    for (const Run& run : runs) run_of_word_[run.word] = kNoRun;
  }

  /// A counting sort of the hits into the fillers of each run.
  void scatter_hits(int right, Step& step) {
    for (const Hit& hit : hits_) ++step.runs[hit.run].fillers_end;
    std::uint32_t begin = 0;
    for (Run& run : step.runs) begin += std::exchange(run.fillers_end, begin);
    step.fillers.resize(hits_.size());
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      if (i + kLookAhead < hits_.size()) {
        prefetch_filler(left_ + 1 + right, hits_[i + kLookAhead].node);
      }
      Run& run = step.runs[hits_[i].run];
      step.fillers[run.fillers_end++] = filler_at(right, run.word, hits_[i].filler, hits_[i].node);
    }
  }

  /// Sorts by the word `offset` places from the slot.
  void sort_by_word_at(std::span<ContextCursor> cursors, int offset) {
    constexpr std::size_t kLeastForRadix = 96;
    for (ContextCursor& cursor : cursors) {
      cursor.word = tokens_[static_cast<std::int64_t>(cursor.position) + offset];
      if (cursors.size() < kLeastForRadix * 16) prefetch_results(cursor.context);
    }
    if (cursors.size() < kLeastForRadix) {
      if (cursors.size() > 1) std::ranges::sort(cursors, {}, &ContextCursor::word);
      return;
    }
    spare_.resize(cursors.size());
    std::span<ContextCursor> from = cursors;
    std::span<ContextCursor> to = spare_;
    for (int shift = 0; (run_of_word_.size() - 1) >> shift != 0; shift += 8) {
      std::array<std::uint32_t, 256> starts{};
      for (const ContextCursor& cursor : from) ++starts[(cursor.word >> shift) & 255];
      std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
      for (const ContextCursor& cursor : from) to[starts[(cursor.word >> shift) & 255]++] = cursor;
      std::swap(from, to);
    }
    if (from.data() != cursors.data()) std::ranges::copy(from, cursors.begin());
  }

  [[gnu::always_inline]] void prefetch_results(std::uint32_t context) const {
    __builtin_prefetch(matches_.keys_of(context) + first_template_ + 1, 1, 2);
    __builtin_prefetch(&matches_.log10_observed_only[context], 1, 2);
  }

  const LanguageModel& model_;
  const SlotIndex& index_;
  std::span<const WordId> tokens_;
  TemplateShapes shapes_;
  TemplateMatches& matches_;
  ListWriter writer_;
  int left_ = 0;
  int most_right_ = 0;
  int first_template_ = 0;
  std::vector<std::uint32_t> run_of_word_;
  std::array<Step, kMaxOrder> steps_;
  BigVector<Hit> hits_;
  BigVector<ContextCursor> spare_;
};

/// A task of a walk has at least this many contexts, the last one aside.
constexpr std::size_t kTaskContexts = 16384;

/// Sorts the contexts that have `left` words before the slot by the first word of those templates,
/// and cuts them into tasks between two words.
std::vector<std::span<ContextCursor>> partition_by_first_word(std::span<const WordId> tokens,
                                                              std::span<const Position> positions,
                                                              int left, std::size_t vocabulary_size,
                                                              int threads,
                                                              BigVector<ContextCursor>& cursors) {
  const auto too_short = static_cast<WordId>(vocabulary_size);
  BigVector<WordId> first_words(positions.size());
  parallel_blocks(positions.size(), kTaskContexts, threads, [&](auto begin, auto end, int) {
    for (std::size_t i = begin; i < end; ++i) {
      if (i + 2 * kLookAhead < end) __builtin_prefetch(&tokens[positions[i + 2 * kLookAhead] - 1]);
      const WordId* word = &tokens[positions[i]];
      int taken = 0;
      for (; taken < left && *word != kSentenceStart; ++taken) --word;
      first_words[i] = left == 0 ? word[1] : taken == left ? *word : too_short;
    }
  });

  std::vector<std::uint32_t> ends(vocabulary_size + 1);
  for (const WordId word : first_words) ++ends[word];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  for (std::uint32_t i = 0; i < positions.size(); ++i) {
    cursors[ends[first_words[i]]++] = {first_words[i], i, positions[i]};
  }

  std::vector<std::span<ContextCursor>> tasks;
  std::size_t begin = 0;
  for (WordId word = 0; word < vocabulary_size; ++word) {
    if (ends[word] - begin < kTaskContexts && word + 1 < vocabulary_size) continue;
    tasks.emplace_back(cursors.data() + begin, ends[word] - begin);
    begin = ends[word];
  }
  return tasks;
}

}  // namespace

TemplateMatches match_templates(const LanguageModel& model, const SlotIndex& index,
                                const ColumnOrder& columns, std::span<const WordId> tokens,
                                std::span<const Position> positions, int window, double temperature,
                                int threads, Progress& progress) {
  const TemplateShapes shapes{model.order(), window};
  const std::size_t stride = shapes.count();
  const std::size_t segments_a_walk = positions.size() / kTaskContexts + 1;
  TemplateMatches matches{stride, BigVector<ListKey>(positions.size() * stride),
                          BigVector<double>(positions.size()),
                          std::make_unique<ListStore>(segments_a_walk * (shapes.most_left() + 1))};
  parallel_blocks(positions.size(), kTaskContexts, threads, [&](auto begin, auto end, int) {
    std::fill_n(matches.keys.data() + begin * stride, (end - begin) * stride, 0);
    std::fill_n(matches.log10_observed_only.data() + begin, end - begin, 0);
  });

  std::vector<std::unique_ptr<TrieWalk>> walks(threads);
  for (auto& walk : walks) {
    walk = std::make_unique<TrieWalk>(model, index, columns, tokens, shapes, temperature, matches);
  }
  BigVector<ContextCursor> cursors(positions.size());
  for (int left = 0; left <= shapes.most_left(); ++left) {
    const auto tasks = partition_by_first_word(tokens, positions, left, model.vocabulary().size(),
                                               threads, cursors);
    std::size_t too_short = positions.size();
    for (const auto& task : tasks) too_short -= task.size();
    progress.advance(too_short);
    parallel_for(tasks.size(), threads, [&](std::size_t task, int worker) {
      walks[worker]->walk(left, tasks[task], left * segments_a_walk + task);
      progress.advance(tasks[task].size());
    });
  }

  // Heaviest first, so that the sweeps share the lists that cost most to apply.
  parallel_blocks(positions.size(), kTaskContexts, threads, [&](auto begin, auto end, int) {
    for (std::size_t context = begin; context < end; ++context) {
      ListKey* keys = matches.keys.data() + context * stride;
      std::size_t count = 0;
      for (std::size_t i = 0; i < stride; ++i) {
        keys[count] = std::exchange(keys[i], 0);
        count += keys[count] != 0;
      }
      std::sort(keys, keys + count, std::greater());
    }
  });
  return matches;
}

}  // namespace pds
