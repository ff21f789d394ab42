#include <algorithm>
#include <utility>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "baselines/ppmi/feature_counts.hpp"

namespace pds {
namespace {

/// Where each wanted word occurs.
class Occurrences {
 public:
  Occurrences(std::span<const WordId> tokens, const Vocabulary& vocabulary,
              const std::vector<bool>& wanted, const Runtime& runtime) {
    for (WordId word = 0; word < vocabulary.size(); ++word) {
      starts_.push_back(starts_.back() + (wanted[word] ? vocabulary.count(word) : 0));
    }
    positions_.resize(size() + 2 * kSpare);
    // One half of the text fills each word's list from its start, and the other from its end.
    parallel_for(2, runtime.threads, [&](std::size_t side, int /*worker*/) {
      const bool forwards = side == 0;
      const Position step = forwards ? 1 : Position{0} - 1;
      // The other words all write to a spare place, which is faster than a branch.
      std::vector<Cursor> cursors(vocabulary.size(),
                                  {static_cast<Position>(size() + (side + 1) * kSpare - 1), 0});
      for (WordId word = 0; word < vocabulary.size(); ++word) {
        if (wanted[word]) cursors[word] = {forwards ? starts_[word] : starts_[word + 1] - 1, step};
      }
      const auto middle = static_cast<Position>(tokens.size() / 2);
      const Position end = forwards ? middle : middle - 1;
      for (Position position = forwards ? 0 : tokens.size() - 1; position != end;
           position += step) {
        Cursor& cursor = cursors[tokens[position]];
        positions_[std::exchange(cursor.place, cursor.place + cursor.step)] = position;
      }
    });
  }

  std::size_t size() const { return starts_.back(); }
  std::span<const Position> of(WordId word) const {
    return {&positions_[starts_[word]], &positions_[starts_[word + 1]]};
  }

 private:
  /// Keeps the two spare places in cache lines of their own.
  static constexpr std::size_t kSpare = 32;

  struct Cursor {
    Position place, step;
  };

  std::vector<Position> starts_ = {0};
  BigVector<Position> positions_;
};

/// seen[d * words + w] = the tokens of w that come at least d + 1 words after their sentence's
/// `boundary`, in the order of reading.
template <class Iterator>
void count_by_room(Iterator token, Iterator end, WordId boundary, std::size_t words,
                   std::span<std::uint32_t> seen) {
  const std::size_t window = seen.size() / words;
  std::size_t room = 0;
  for (; token != end; ++token) {
    if (room > 1) ++seen[(std::min(room - 1, window) - 1) * words + *token];
    room = *token == boundary ? 1 : room + 1;
  }
  // Each token was counted only at its greatest distance, so a running sum gives "at least".
  for (std::size_t i = seen.size() - words; i-- > 0;) seen[i] += seen[i + words];
  for (std::size_t slot = 0; slot < window; ++slot) {
    seen[slot * words + kSentenceStart] = seen[slot * words + kSentenceEnd] = 0;
  }
}

}  // namespace

IndependentFeatures::IndependentFeatures(const Corpus& corpus, int window, bool positional,
                                         const Runtime& runtime)
    : tokens_(corpus.tokens()),
      vocabulary_(corpus.vocabulary()),
      words_(vocabulary_.size()),
      window_(window),
      positional_(positional),
      runtime_(runtime),
      seen_in_slot_(slots() * words_) {
  // A word is at offset -d of some window if d words follow it, and at offset d if d precede it.
  parallel_for(2, runtime.threads, [&](std::size_t side, int /*worker*/) {
    const auto seen = std::span(seen_in_slot_).subspan(side * window_ * words_, window_ * words_);
    if (side == 0) {
      count_by_room(tokens_.rbegin(), tokens_.rend(), kSentenceEnd, words_, seen);
    } else {
      count_by_room(tokens_.begin(), tokens_.end(), kSentenceStart, words_, seen);
    }
  });
}

std::uint64_t IndependentFeatures::word_total(WordId word) const {
  // Being in each other's window is symmetric.
  std::uint64_t total = 0;
  for (std::size_t slot = 0; slot < slots(); ++slot) total += seen_in_slot_[slot * words_ + word];
  return total;
}

/// `zeros` has a counter for each feature, and is left as it was found.
std::vector<SparseEntry> IndependentFeatures::features_at(std::span<const Position> positions,
                                                          std::vector<std::uint64_t>& zeros) const {
  constexpr std::size_t kAhead = 12;
  WorkVector<std::uint32_t> found(std::min(positions.size() * slots(), features()) + 1);
  std::size_t distinct = 0;
  const std::size_t slot_step = positional_ ? words_ : 0;
  const auto count_side = [&](const WordId* token, int direction, WordId boundary,
                              std::size_t first_slot) {
    for (std::size_t slot = first_slot; slot < first_slot + window_; ++slot) {
      token += direction;
      if (*token == boundary) break;
      const auto feature = static_cast<std::uint32_t>(slot * slot_step + *token);
      // Always written, and kept only if new, which saves a branch. Hence the spare element.
      found[distinct] = feature;
      distinct += zeros[feature]++ == 0 ? 1 : 0;
    }
  };
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const std::size_t ahead = positions[std::min(i + kAhead, positions.size() - 1)];
    __builtin_prefetch(&tokens_[ahead - std::min(ahead, window_)]);
    __builtin_prefetch(&tokens_[std::min(ahead + window_, tokens_.size() - 1)]);
    count_side(&tokens_[positions[i]], -1, kSentenceStart, 0);
    count_side(&tokens_[positions[i]], 1, kSentenceEnd, window_);
  }
  std::vector<SparseEntry> counts(distinct);
  for (std::size_t i = 0; i < distinct; ++i) {
    counts[i] = {found[i], static_cast<float>(std::exchange(zeros[found[i]], 0))};
  }
  return counts;
}

void IndependentFeatures::count(const std::vector<bool>& wanted, const FeatureSink& sink) const {
  // Counting word by word needs only one array of counters a thread, and no hash table. The
  // transpose then gives the counts by feature, as the sink takes them.
  const SparseRows by_feature = [&] {
    const Occurrences occurrences(tokens_, vocabulary_, wanted, runtime_);
    Progress progress(runtime_, "counting window words", occurrences.size());
    std::vector<std::vector<SparseEntry>> by_word(words_);
    std::vector<std::vector<std::uint64_t>> counters(runtime_.threads);
    parallel_blocks(words_, 16, runtime_.threads,
                    [&](std::size_t word, std::size_t end, int worker) {
                      counters[worker].resize(features());
                      std::size_t done = 0;
                      for (; word < end; ++word) {
                        by_word[word] = features_at(occurrences.of(word), counters[worker]);
                        done += occurrences.of(word).size();
                      }
                      progress.advance(done);
                    });
    return SparseRows::transpose(std::vector<SparseRow>(by_word.begin(), by_word.end()), features(),
                                 runtime_.threads);
  }();

  Progress progress(runtime_, "weighting features", kFeatureParts);
  parallel_for(kFeatureParts, runtime_.threads, [&](std::size_t part, int /*worker*/) {
    for (std::size_t feature = part; feature < features(); feature += kFeatureParts) {
      if (by_feature[feature].empty()) continue;
      sink(part, positional_ ? seen_in_slot_[feature] : word_total(feature), by_feature[feature]);
    }
    progress.advance();
  });
}

}  // namespace pds
