#include "lm/estimation/ngram_counter.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/parallel.hpp"

namespace pds {
namespace {

/// How many occurrences ahead memory is fetched. The arrays have as many spare elements.
constexpr std::size_t kPositionsAhead = 32;

/// Enough tasks to balance the threads and to report progress, but so few that their tables stay
/// small beside the occurrences.
std::uint64_t wanted_tasks(std::uint64_t occurrences, std::uint64_t words, int threads) {
  const std::uint64_t enough =
      std::max<std::uint64_t>(12 * std::uint64_t(threads), occurrences >> 20);
  return std::min(enough, occurrences / (8 * words) + 2);
}

/// Calls `visit` with each position from `begin` to `end` that follows one of `words`. They are
/// first picked out without a branch, which would often be guessed wrong.
template <class Visit>
void for_each_follower(std::span<const WordId> tokens, std::size_t begin, std::size_t end,
                       WordRange words, Visit visit) {
  std::array<Position, 2048> picked;  // NOLINT(*-member-init): written before it is read.
  for (std::size_t at = std::max<std::size_t>(begin, 1); at < end;) {
    std::size_t count = 0;
    for (const std::size_t stop = std::min(end, at + picked.size()); at < stop; ++at) {
      picked[count] = static_cast<Position>(at);
      count += static_cast<int>(words.holds(tokens[at - 1])) &
               static_cast<int>(tokens[at] != kSentenceStart);
    }
    for (std::size_t i = 0; i < count; ++i)
      visit(picked[i], picked[std::min(i + kPositionsAhead, count - 1)]);
  }
}

WorkVector<Position> make_positions(std::size_t count) {
  WorkVector<Position> positions(count + kPositionsAhead);
  std::fill_n(positions.data() + count, kPositionsAhead, 0);
  return positions;
}

}  // namespace

std::uint64_t NgramCounter::table_bytes(const Vocabulary& vocabulary, int threads) {
  const std::uint64_t tasks = wanted_tasks(vocabulary.total() / 3, vocabulary.size(), threads);
  return (tasks + 6) * vocabulary.size() * sizeof(Share);
}

NgramCounter::NgramCounter(const Corpus& corpus, WordRange words, int order, int threads,
                           Progress& progress)
    : tokens_(corpus.tokens()),
      words_(corpus.vocabulary().size()),
      order_(order),
      threads_(threads),
      progress_(progress),
      ngrams_(words_) {
  for (WordId word = words.begin; word < words.end; ++word)
    part_size_ += corpus.vocabulary().count(word);
  wanted_tasks_ = wanted_tasks(part_size_, words_, threads_);
  sort_by_word(words);
  for (WordId word = 0; word < words_; ++word) {
    ngrams_[word] = {word, 0, starts_[word + 1].occurrences - starts_[word].occurrences, word};
    starts_[word + 1].ngrams = word + 1;
  }
  share_out_words();
}

// <s> gets a task of its own, the only one that has nothing on its left.
void NgramCounter::share_out_words() {
  const std::uint64_t share = starts_.back().occurrences / wanted_tasks_;
  tasks_.clear();
  for (WordId first = 0, word = 0; word < words_; ++word) {
    const std::uint64_t taken = starts_[word + 1].occurrences - starts_[first].occurrences;
    if (word <= kSentenceStart || taken > share || word + 1 == words_)
      tasks_.push_back({std::exchange(first, word + 1), word + 1});
  }
  shares_.resize(tasks_.size() * words_);
}

// A counting sort. Each stretch of the text counts its words, and then writes to places of its own,
// so the threads need no locks and a word's positions stay in the order of the text.
void NgramCounter::sort_by_word(WordRange words) {
  const std::size_t stretch = tokens_.size() / wanted_tasks_ + 1;
  shares_.reserve((wanted_tasks_ + 3) * words_);
  shares_.assign(wanted_tasks_ * words_, {});
  parallel_blocks(tokens_.size(), stretch, threads_, [&](std::size_t begin, std::size_t end, int) {
    Share* shares = &shares_[begin / stretch * words_];
    for_each_follower(tokens_, begin, end, words,
                      [&](Position at, Position) { ++shares[tokens_[at]].occurrences; });
    progress_.advance(0);
  });
  starts_ = place_shares();
  positions_ = make_positions(starts_.back().occurrences);
  parallel_blocks(tokens_.size(), stretch, threads_, [&](std::size_t begin, std::size_t end, int) {
    Share* shares = &shares_[begin / stretch * words_];
    Position* positions = positions_.data();
    for_each_follower(tokens_, begin, end, words, [&](Position at, Position coming) {
      __builtin_prefetch(positions + shares[tokens_[coming]].occurrences, 1);
      positions[shares[tokens_[at]].occurrences++] = at;
    });
    progress_.advance(0);
  });
}

void NgramCounter::for_each_task(const std::function<void(std::size_t, NodeRange)>& work) const {
  parallel_for(tasks_.size(), threads_, [&](std::size_t task, int) {
    work(task, {starts_[tasks_[task].begin].ngrams, starts_[tasks_[task].end].ngrams});
    progress_.advance(0);
  });
}

WorkVector<std::uint32_t> NgramCounter::count_left_extensions() {
  WorkVector<std::uint32_t> extensions(ngrams_.size());
  left_words_.resize(starts_.back().occurrences);
  for_each_task([&](std::size_t task, NodeRange nodes) {
    Share* shares = &shares_[task * words_];
    std::fill_n(shares, words_, Share{});
    if (tasks_[task].begin == kSentenceStart) {
      for (NodeId node = nodes.begin; node < nodes.end; ++node) {
        extensions[node] = ngrams_[node].count;
      }
      return;
    }
    const WordId* tokens = tokens_.data();
    const Position* positions = positions_.data();
    WordId* left_words = left_words_.data();
    std::size_t at = starts_[tasks_[task].begin].occurrences;
    for (NodeId node = nodes.begin; node < nodes.end; ++node) {
      std::uint32_t distinct = 0;
      for (const std::size_t end = at + ngrams_[node].count; at < end; ++at) {
        __builtin_prefetch(tokens + positions[at + kPositionsAhead]);
        const WordId left = tokens[positions[at] - 1];
        left_words[at] = left;
        Share& share = shares[left];
        // An n-gram's occurrences lie together, so one mark a word tells whether it is new on the
        // left of this n-gram, and the marks need no clearing between n-grams.
        const std::uint32_t is_new = share.last_extended != node + 1 ? 1 : 0;
        share = {share.ngrams + is_new, share.occurrences + 1, node + 1};
        distinct += is_new;
      }
      extensions[node] = distinct;
    }
  });
  if (length_ + 1 == order_) positions_ = WorkVector<Position>();
  return extensions;
}

std::vector<NgramCounter::Share> NgramCounter::place_shares() {
  std::vector<Share> starts(words_ + 1);
  const std::size_t tasks = shares_.size() / words_;
  Share next;
  for (std::size_t word = 0; word < words_; ++word) {
    starts[word] = next;
    for (std::size_t task = 0; task < tasks; ++task) {
      const Share amount = std::exchange(shares_[task * words_ + word], next);
      next.ngrams += amount.ngrams;
      next.occurrences += amount.occurrences;
    }
  }
  starts.back() = next;
  return starts;
}

// The writing half of the radix pass. Suffixes come in sorted order, so the n-grams that start with
// one word are made in sorted order too, and a repeat is always of the last one made. An n-gram
// starts a context if its first word has not yet extended a suffix with the same context.
void NgramCounter::scatter(std::size_t task, NodeRange nodes, CountedNgram* longer,
                           Position* positions) {
  Share* shares = &shares_[task * words_];
  const WordId* left_words = left_words_.data();
  const Position* old_positions = positions_.data();
  std::size_t at = starts_[tasks_[task].begin].occurrences;
  const std::size_t last = starts_[tasks_[task].end].occurrences - std::size_t{1};
  NodeId context = 0;  // 1 + the first n-gram with the present one's context.
  for (NodeId node = nodes.begin; node < nodes.end; ++node) {
    const CountedNgram suffix = ngrams_[node];
    context = suffix.starts_context ? node + 1 : context;
    for (const std::size_t end = at + suffix.count; at < end; ++at) {
      const Share& coming = shares[left_words[std::min(at + kPositionsAhead, last)]];
      __builtin_prefetch(longer + coming.ngrams + 1, 1);
      Share& share = shares[left_words[at]];
      if (positions != nullptr) {
        __builtin_prefetch(positions + coming.occurrences, 1);
        positions[share.occurrences++] = old_positions[at] - 1;
      }
      if (share.last_extended == node + 1) {
        ++longer[share.ngrams - 1].count;
      } else {
        longer[share.ngrams++] = {suffix.last_word, share.last_extended < context, 1, suffix.link};
        share.last_extended = node + 1;
      }
    }
  }
}

void NgramCounter::lengthen() {
  std::vector<Share> starts = place_shares();
  WorkVector<CountedNgram> longer(starts.back().ngrams);
  // The top order is not lengthened, so it needs no positions.
  WorkVector<Position> positions;
  if (length_ + 1 < order_) positions = make_positions(starts.back().occurrences);
  for_each_task([&](std::size_t task, NodeRange nodes) {
    if (tasks_[task].begin == kSentenceStart) return;
    scatter(task, nodes, longer.data(), positions.empty() ? nullptr : positions.data());
  });
  for (std::size_t word = 0; word < words_; ++word) {
    const NodeId first = starts[word].ngrams;
    if (first < starts[word + 1].ngrams) longer[first].starts_context = 1;
  }
  positions_ = std::move(positions);
  left_words_ = WorkVector<WordId>();
  ngrams_ = std::move(longer);
  starts_ = std::move(starts);
  ++length_;
  share_out_words();
}

}  // namespace pds
