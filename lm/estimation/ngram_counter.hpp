#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/memory.hpp"
#include "base/runtime.hpp"
#include "corpus/corpus.hpp"
#include "lm/ngram/trie_level.hpp"

namespace pds {

/// One of the corpus's distinct n-grams.
struct CountedNgram {
  WordId last_word : 31;
  /// Set on the first of the n-grams that differ only in their last word. Never on a unigram.
  std::uint32_t starts_context : 1;
  std::uint32_t count;
  /// Starts as the value that the n-gram's suffix (w2..wm) had.
  float probability;
};

/// Lists a corpus's n-grams in the trie's order, one length after another, without comparing any.
///
/// It keeps all occurrences sorted by their n-gram. Dealing them out, in that order, by the word
/// on their left sorts them by the n-gram that is one word longer: a pass of a radix sort. Each
/// new n-gram thus comes from its suffix, which is all that Kneser-Ney needs: the suffix counts
/// its left extensions, and hands its probability on to them.
class NgramCounter {
 public:
  /// The n-grams that start with a range of words: one task. The ranges are the same at all
  /// lengths.
  struct Part {
    WordId first_word;
    WordId end_word;
  };

  /// Starts with the unigrams: one for each word of the vocabulary, even if its count is 0.
  NgramCounter(const Corpus& corpus, int order, int threads, Progress& progress);

  int length() const { return length_; }
  std::span<CountedNgram> ngrams() { return ngrams_; }
  std::size_t part_count() const { return parts_.size(); }
  /// Runs `task` in parallel on each part's number and its range of `ngrams()`.
  void for_each_part(const std::function<void(std::size_t part, NodeRange nodes)>& task) const;

  /// For each n-gram, the number of distinct words seen on its left, or its count if it starts
  /// with <s>. Call it once at each length below the order, before `lengthen`.
  BigVector<std::uint32_t> count_left_extensions();
  /// Goes on to the n-grams of one more word, after passing the present ones to `retire`.
  void lengthen(const std::function<void()>& retire);

  /// The bytes of the tables that do not grow with the number of n-grams.
  static std::uint64_t table_bytes(std::uint64_t tokens, std::uint64_t words, int threads);

 private:
  /// What one part adds to the longer n-grams that start with one word: first how much, then where.
  struct Share {
    std::uint32_t ngrams = 0;
    std::uint32_t occurrences = 0;
    /// 1 + the last n-gram that the word was seen to the left of.
    NodeId last_extended = 0;
  };

  void split_vocabulary(const Vocabulary& vocabulary);
  void sort_by_word();
  /// Turns the shares' amounts into places, and returns where each word's n-grams and occurrences
  /// start, and at the end their totals.
  std::vector<Share> place_shares();
  void scatter(std::size_t part, NodeRange nodes, CountedNgram* longer, Position* positions);

  std::span<const WordId> tokens_;
  std::size_t words_;
  int order_;
  int threads_;
  Progress& progress_;
  int length_ = 1;
  std::vector<Part> parts_;
  std::vector<Share> starts_;  ///< By first word.
  BigVector<Share> shares_;    ///< By part, then by word.
  BigVector<CountedNgram> ngrams_;
  BigVector<Position> positions_;  ///< Where each occurrence starts.
  BigVector<WordId> left_words_;   ///< The word before each occurrence.
};

}  // namespace pds
