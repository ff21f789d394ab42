#include "lm/estimation/ngram_counter.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"

namespace pds {
namespace {

/// How many occurrences ahead memory is fetched. The arrays have as many spare elements.
constexpr std::size_t kPositionsAhead = 32;

/// Enough parts to balance the threads and to report progress, but so few that their tables stay
/// small beside the corpus.
std::uint64_t wanted_parts(std::uint64_t tokens, std::uint64_t words, int threads) {
  const std::uint64_t enough = std::max<std::uint64_t>(16 * std::uint64_t(threads), tokens >> 21);
  return std::min(enough, tokens / (8 * words) + 2);
}

BigVector<Position> make_positions(std::size_t count) {
  BigVector<Position> positions(count + kPositionsAhead);
  std::fill_n(positions.data() + count, kPositionsAhead, 0);
  return positions;
}

}  // namespace

std::uint64_t NgramCounter::table_bytes(std::uint64_t tokens, std::uint64_t words, int threads) {
  return (wanted_parts(tokens, words, threads) + 5) * words * sizeof(Share);
}

NgramCounter::NgramCounter(const Corpus& corpus, int order, int threads, Progress& progress)
    : tokens_(corpus.tokens()),
      words_(corpus.vocabulary().size()),
      order_(order),
      threads_(threads),
      progress_(progress),
      starts_(words_ + 1),
      ngrams_(words_) {
  for (WordId word = 0; word < words_; ++word) {
    const auto count = static_cast<std::uint32_t>(corpus.vocabulary().count(word));
    ngrams_[word] = {word, 0, count, 0};
    starts_[word + 1] = {word + 1, starts_[word].occurrences + count};
  }
  split_vocabulary(corpus.vocabulary());
  if (order > 1) sort_by_word();
}

// <s> gets a part of its own, the only one that has nothing on its left.
void NgramCounter::split_vocabulary(const Vocabulary& vocabulary) {
  const std::uint64_t share = tokens_.size() / wanted_parts(tokens_.size(), words_, threads_);
  WordId first = 0;
  std::uint64_t tokens = 0;
  for (WordId word = 0; word < words_; ++word) {
    tokens += vocabulary.count(word);
    if (word <= kSentenceStart || tokens > share || word + 1 == words_) {
      parts_.push_back({first, word + 1});
      first = word + 1;
      tokens = 0;
    }
  }
}

// A counting sort. Each stretch of the text counts its words, and then writes to places of its own,
// so the threads need no locks and a word's positions stay in the order of the text.
void NgramCounter::sort_by_word() {
  const std::size_t stretch = tokens_.size() / parts_.size() + 1;
  shares_.assign(parts_.size() * words_, {});
  parallel_blocks(tokens_.size(), stretch, threads_, [&](std::size_t begin, std::size_t end, int) {
    Share* shares = &shares_[begin / stretch * words_];
    for (std::size_t at = begin; at < end; ++at) ++shares[tokens_[at]].occurrences;
    progress_.advance(0);
  });
  place_shares();
  positions_ = make_positions(tokens_.size());
  parallel_blocks(tokens_.size(), stretch, threads_, [&](std::size_t begin, std::size_t end, int) {
    Share* shares = &shares_[begin / stretch * words_];
    Position* positions = positions_.data();
    for (std::size_t at = begin; at < end; ++at) {
      const WordId coming = tokens_[std::min(at + kPositionsAhead, end - 1)];
      __builtin_prefetch(positions + shares[coming].occurrences, 1);
      positions[shares[tokens_[at]].occurrences++] = static_cast<Position>(at);
    }
    progress_.advance(0);
  });
}

void NgramCounter::for_each_part(const std::function<void(std::size_t, NodeRange)>& task) const {
  parallel_for(parts_.size(), threads_, [&](std::size_t part, int) {
    task(part, {starts_[parts_[part].first_word].ngrams, starts_[parts_[part].end_word].ngrams});
    progress_.advance(0);
  });
}

BigVector<std::uint32_t> NgramCounter::count_left_extensions() {
  BigVector<std::uint32_t> extensions(ngrams_.size());
  left_words_.resize(starts_.back().occurrences);
  for_each_part([&](std::size_t part, NodeRange nodes) {
    Share* shares = &shares_[part * words_];
    std::fill_n(shares, words_, Share{});
    if (parts_[part].first_word == kSentenceStart) {
      for (NodeId node = nodes.begin; node < nodes.end; ++node) {
        extensions[node] = ngrams_[node].count;
      }
      return;
    }
    const WordId* tokens = tokens_.data();
    const Position* positions = positions_.data();
    WordId* left_words = left_words_.data();
    std::size_t at = starts_[parts_[part].first_word].occurrences;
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
  if (length_ + 1 == order_) positions_ = BigVector<Position>();
  return extensions;
}

std::vector<NgramCounter::Share> NgramCounter::place_shares() {
  std::vector<Share> starts(words_ + 1);
  Share next;
  for (std::size_t word = 0; word < words_; ++word) {
    starts[word] = next;
    for (std::size_t part = 0; part < parts_.size(); ++part) {
      const Share amount = std::exchange(shares_[part * words_ + word], next);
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
void NgramCounter::scatter(std::size_t part, NodeRange nodes, CountedNgram* longer,
                           Position* positions) {
  Share* shares = &shares_[part * words_];
  const WordId* left_words = left_words_.data();
  const Position* old_positions = positions_.data();
  std::size_t at = starts_[parts_[part].first_word].occurrences;
  const std::size_t last = starts_[parts_[part].end_word].occurrences - std::size_t{1};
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
        longer[share.ngrams++] = {suffix.last_word, share.last_extended < context, 1,
                                  suffix.probability};
        share.last_extended = node + 1;
      }
    }
  }
}

void NgramCounter::lengthen(const std::function<void()>& retire) {
  std::vector<Share> starts = place_shares();
  BigVector<CountedNgram> longer(starts.back().ngrams);
  // The top order is not lengthened, so it needs no positions.
  BigVector<Position> positions;
  if (length_ + 1 < order_) positions = make_positions(starts.back().occurrences);
  for_each_part([&](std::size_t part, NodeRange nodes) {
    if (parts_[part].first_word == kSentenceStart) return;
    scatter(part, nodes, longer.data(), positions.empty() ? nullptr : positions.data());
  });
  for (std::size_t word = 0; word < words_; ++word) {
    const NodeId first = starts[word].ngrams;
    if (first < starts[word + 1].ngrams) longer[first].starts_context = 1;
  }
  positions_ = std::move(positions);
  left_words_ = BigVector<WordId>();
  retire();
  ngrams_ = std::move(longer);
  starts_ = std::move(starts);
  ++length_;
}

}  // namespace pds
