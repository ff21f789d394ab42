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
  /// Starts as the value that the n-gram's suffix (w2..wm) had; a unigram's is its word.
  std::uint32_t link;
};

struct WordRange {
  WordId begin;
  WordId end;
  bool holds(WordId word) const { return word - begin < end - begin; }
};

/// Lists the n-grams whose last word but one is in a range. They come in the trie's order, one
/// length after another, and none are compared.
///
/// It keeps all occurrences sorted by their n-gram. Dealing them out, in that order, by the word
/// on their left sorts them by the n-gram that is one word longer: a pass of a radix sort. Each
/// new n-gram thus comes from its suffix, which is all that Kneser-Ney needs: the suffix counts
/// its left extensions, and tells them where its probability will be.
class NgramCounter {
 public:
  /// Starts with the unigrams: each word of the vocabulary, with how often it follows one of
  /// `words`.
  NgramCounter(const Corpus& corpus, WordRange words, int order, int threads, Progress& progress);

  /// The occurrences of those words.
  std::uint64_t part_size() const { return part_size_; }
  int length() const { return length_; }
  std::span<CountedNgram> ngrams() { return ngrams_; }
  std::size_t task_count() const { return tasks_.size(); }
  /// Runs `work` in parallel on each task's number and its range of `ngrams()`: whole contexts.
  void for_each_task(const std::function<void(std::size_t task, NodeRange nodes)>& work) const;

  /// For each n-gram, the number of distinct words seen on its left, or its count if it starts
  /// with <s>. Call it once at each length below the order, before `lengthen`.
  WorkVector<std::uint32_t> count_left_extensions();
  /// Goes on to the n-grams of one more word.
  void lengthen();

  /// The bytes of the tables that do not grow with the number of n-grams.
  static std::uint64_t table_bytes(const Vocabulary& vocabulary, int threads);

 private:
  /// What one task adds to the longer n-grams that start with one word: first how much, then where.
  struct Share {
    std::uint32_t ngrams = 0;
    std::uint32_t occurrences = 0;
    /// 1 + the last n-gram that the word was seen to the left of.
    NodeId last_extended = 0;
  };

  void share_out_words();
  void sort_by_word(WordRange words);
  /// Turns the shares' amounts into places, and returns where each word's n-grams and occurrences
  /// start, and at the end their totals.
  std::vector<Share> place_shares();
  void scatter(std::size_t task, NodeRange nodes, CountedNgram* longer, Position* positions);

  std::span<const WordId> tokens_;
  std::size_t words_;
  int order_;
  int threads_;
  Progress& progress_;
  int length_ = 1;
  std::uint64_t part_size_ = 0;
  std::size_t wanted_tasks_;
  /// Each is the n-grams that start with some words.
  std::vector<WordRange> tasks_;
  std::vector<Share> starts_;  ///< By first word.
  WorkVector<Share> shares_;   ///< By task, then by word.
  WorkVector<CountedNgram> ngrams_;
  WorkVector<Position> positions_;  ///< Where each occurrence starts.
  WorkVector<WordId> left_words_;   ///< The word before each occurrence.
};

}  // namespace pds
