#include "lm/kernel/template_matches.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <numeric>
#include <optional>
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
  TrieWalk(const Matching& matching, std::span<const WordId> tokens, TemplateMatches& matches)
      : model_(matching.model),
        tokens_(tokens),
        shapes_{model_.language_model().order(), matching.window},
        matches_(matches),
        writer_(matching.columns, matching.temperature),
        run_of_word_(model_.vocabulary_size(), kNoRun) {}

  /// `cursors` are sorted by the first word of their templates.
  void walk(int left, std::span<ContextCursor> cursors, std::size_t segment) {
    left_ = left;
    last_cursor_ = &cursors.back();
    most_right_ = shapes_.most_right(left);
    first_template_ = shapes_.first_of(left);
    const bool is_turned = left == 0 && !model_.slot_first().empty();
    for (int length = 1; length <= shapes_.order; ++length) {
      levels_[length] =
          is_turned ? &model_.slot_first()[length - 1] : &model_.language_model().level(length);
      log10_rhos_[length] = is_turned ? nullptr : model_.index().log10_rho(length).data();
    }
    writer_.start_segment(segment);
    while (!cursors.empty()) {
      const auto run = first_run(cursors);
      cursors = cursors.subspan(run.size());
      if (left > 0) {
        descend(run, 1, run[0].word);
      } else if (is_turned) {
        start_at_children(run, 1, run[0].word, 1);
      } else {
        start_at_slot(run);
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
    WorkVector<Filler> fillers;
  };

  /// The weight is rho where the n-gram ends the window or is of the top order, and phi otherwise;
  /// see SlotIndex.
  Filler filler_at(int right, WordId last_word, WordId filler, NodeId node) const {
    const int length = left_ + 1 + right;
    const TrieLevel& level = *levels_[length];
    const float log10_rho =
        log10_rhos_[length] != nullptr ? log10_rhos_[length][node] : level.log10_probability(node);
    const bool ends_window = right == shapes_.window || last_word == kSentenceEnd;
    if (ends_window || length == shapes_.order) return {filler, log10_rho, {}};
    return {filler, log10_rho + level.log10_backoff(node), level.children(node)};
  }

  [[gnu::always_inline]] void prefetch_filler(int length, NodeId node) const {
    if (log10_rhos_[length] != nullptr) __builtin_prefetch(log10_rhos_[length] + node);
    levels_[length]->prefetch_record(node);
  }

  /// The templates that start with the slot.
  void start_at_slot(std::span<ContextCursor> cursors) {
    const WordId word = cursors[0].word;
    const auto bigrams = model_.index().extensions(2, word);
    WorkVector<Filler>& fillers = steps_[1].fillers;
    fillers.resize(bigrams.size());
    for (std::size_t i = 0; i < bigrams.size(); ++i) {
      if (i + kLookAhead < bigrams.size()) prefetch_filler(2, bigrams[i + kLookAhead].node);
      fillers[i] = filler_at(1, word, bigrams[i].filler, bigrams[i].node);
    }
    match(cursors, 1, word, fillers);
  }

  /// The template with `right` words whose fillers are the children of `node`.
  void start_at_children(std::span<ContextCursor> cursors, int length, NodeId node, int right) {
    const NodeRange children = levels_[length]->children(node);
    const WordId last_word = right == 0 ? kUnknownWord : cursors[0].word;
    WorkVector<Filler>& fillers = steps_[right].fillers;
    fillers.clear();
    for (NodeId child = children.begin; child < children.end; ++child) {
      const WordId word = levels_[length + 1]->word(child);
      if (is_filler(word)) fillers.push_back(filler_at(right, last_word, word, child));
    }
    match(cursors, right, last_word, fillers);
  }

  /// Follows the left words; the first `length` of them are `node`.
  void descend(std::span<ContextCursor> cursors, int length, NodeId node) {
    if (length == left_) return start_at_children(cursors, length, node, 0);
    const TrieLevel& level = *levels_[length + 1];
    const NodeRange children = levels_[length]->children(node);
    if (children.empty()) return;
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
    find_continuations(*levels_[left_ + right + 2], fillers, next.runs);
    scatter_hits(right + 1, next);
    std::uint32_t begin = 0;
    for (const Run& run : next.runs) {
      match(run.cursors, right + 1, run.word,
            std::span(next.fillers).subspan(begin, run.fillers_end - begin));
      begin = run.fillers_end;
    }
  }

  /// Writes the list only if some context needs it. A template whose only filler is the observed
  /// word changes one weight, whose bits take the place of the key until `tidy_keys`.
  void assign_list(std::span<const ContextCursor> cursors, int right,
                   std::span<const Filler> fillers) {
    ListKey key = 0;
    for (const ContextCursor& cursor : cursors) {
      prefetch_results(ahead_of(cursor).context);
      __builtin_prefetch(&tokens_[ahead_of(cursor).position]);
      ListKey& place = matches_.keys[cursor.context * matches_.stride + first_template_ + right];
      if (fillers.size() == 1 && fillers[0].word == tokens_[cursor.position]) {
        place = std::bit_cast<std::uint32_t>(fillers[0].log10_weight);
        continue;
      }
      if (key == 0) key = writer_.add(fillers);
      place = key;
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
      __builtin_prefetch(&tokens_[ahead_of(cursor).position]);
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

  /// One whose turn comes a little later, perhaps in another run.
  const ContextCursor& ahead_of(const ContextCursor& cursor) const {
    return (&cursor)[std::min<std::ptrdiff_t>(kLookAhead, last_cursor_ - &cursor)];
  }
  [[gnu::always_inline]] void prefetch_results(std::uint32_t context) const {
    __builtin_prefetch(matches_.keys_of(context) + first_template_ + 1, 1, 2);
  }

  const TemplateModel& model_;
  std::span<const WordId> tokens_;
  TemplateShapes shapes_;
  TemplateMatches& matches_;
  ListWriter writer_;
  const ContextCursor* last_cursor_ = nullptr;
  int left_ = 0;
  int most_right_ = 0;
  int first_template_ = 0;
  /// By length: the trie of this walk, and its weights, unless it holds them as its probabilities.
  std::array<const TrieLevel*, kMaxOrder + 1> levels_{};
  std::array<const float*, kMaxOrder + 1> log10_rhos_{};
  std::vector<std::uint32_t> run_of_word_;
  std::array<Step, kMaxOrder> steps_;
  WorkVector<Hit> hits_;
  WorkVector<ContextCursor> spare_;
};

/// A task of a walk has at least this many contexts, the last one aside.
constexpr std::size_t kTaskContexts = 16384;

/// Sorts the contexts that have `left` words before the slot by the first word of those templates,
/// and cuts them into tasks between two words.
std::vector<std::span<ContextCursor>> partition_by_first_word(std::span<const WordId> tokens,
                                                              std::span<const Position> positions,
                                                              int left, std::size_t vocabulary_size,
                                                              int threads,
                                                              WorkVector<ContextCursor>& cursors) {
  const auto too_short = static_cast<WordId>(vocabulary_size);
  WorkVector<WordId> first_words(positions.size());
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

void walk_trie(const Matching& matching, std::span<const WordId> tokens,
               std::span<const Position> positions, int walks, TemplateMatches& matches) {
  struct Task {
    WordId first_word;
    int left;
    std::span<ContextCursor> cursors;
    std::size_t segment;
  };
  const int threads = matching.runtime.threads;
  std::vector<WorkVector<ContextCursor>> cursors(walks);
  std::vector<Task> tasks;
  for (int left = 0; left < walks; ++left) {
    cursors[left].resize(positions.size());
    std::size_t too_short = positions.size();
    for (const auto part : partition_by_first_word(
             tokens, positions, left, matching.model.vocabulary_size(), threads, cursors[left])) {
      if (!part.empty()) tasks.push_back({part[0].word, left, part, tasks.size()});
      too_short -= part.size();
    }
    matching.progress.advance(too_short);
  }
  std::ranges::stable_sort(tasks, {}, &Task::first_word);
  std::vector<std::optional<TrieWalk>> workers(threads);
  parallel_for(tasks.size(), threads, [&](std::size_t index, int worker) {
    if (!workers[worker]) workers[worker].emplace(matching, tokens, matches);
    workers[worker]->walk(tasks[index].left, tasks[index].cursors, tasks[index].segment);
    matching.progress.advance(tasks[index].cursors.size());
  });
}

/// Puts a context's lists first, from the heaviest, so that the sweeps share those that cost most
/// to apply. Returns the sum of the weights that stood in the place of a key.
double tidy_keys(std::span<ListKey> keys) {
  double log10_weight = 0;
  std::size_t count = 0;
  for (ListKey& place : keys) {
    const ListKey key = std::exchange(place, 0);
    const bool is_list = key > UINT32_MAX;
    log10_weight += std::bit_cast<float>(static_cast<std::uint32_t>(is_list ? 0 : key));
    keys[count] = is_list ? key : 0;
    count += is_list ? 1 : 0;
  }
  std::ranges::sort(keys.first(count), std::greater());
  return log10_weight;
}

}  // namespace

TemplateMatches match_templates(const Matching& matching, std::span<const WordId> tokens,
                                std::span<const Position> positions,
                                std::uint64_t most_list_bytes) {
  const TemplateShapes shapes{matching.model.language_model().order(), matching.window};
  const std::size_t stride = shapes.count();
  const int walks = shapes.most_left() + 1;
  const int threads = matching.runtime.threads;
  TemplateMatches matches{
      stride, WorkVector<ListKey>(positions.size() * stride), WorkVector<double>(positions.size()),
      std::make_unique<ListStore>((positions.size() / kTaskContexts + 1) * walks, most_list_bytes)};
  parallel_blocks(positions.size(), kTaskContexts, threads, [&](auto begin, auto end, int) {
    std::fill_n(matches.keys.data() + begin * stride, (end - begin) * stride, 0);
  });
  walk_trie(matching, tokens, positions, walks, matches);
  parallel_blocks(positions.size(), kTaskContexts, threads, [&](auto begin, auto end, int) {
    for (std::size_t context = begin; context < end; ++context) {
      matches.log10_observed_only[context] =
          tidy_keys(std::span(matches.keys).subspan(context * stride, stride)) /
          matching.temperature;
    }
  });
  return matches;
}

}  // namespace pds
