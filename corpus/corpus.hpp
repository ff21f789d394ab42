#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/memory.hpp"
#include "corpus/occurrence.hpp"

namespace pds {

/// The encoded text that every method learns from, all in memory.
class Corpus {
 public:
  /// The most tokens of a corpus, sentence boundaries included.
  static constexpr std::uint64_t kMaxTokens = 4'000'000'000;

  /// `tokens` holds the sentences one after another, each as <s> words </s> with at least one
  /// word. The vocabulary's counts are those of `tokens`, the boundaries' too.
  Corpus(Vocabulary vocabulary, BigVector<WordId> tokens);

  const Vocabulary& vocabulary() const { return vocabulary_; }
  std::span<const WordId> tokens() const { return tokens_; }
  std::uint64_t sentence_count() const { return vocabulary_.count(kSentenceStart); }
  /// Tokens other than sentence boundaries.
  std::uint64_t word_count() const { return tokens_.size() - 2 * sentence_count(); }
  /// Identifies the vocabulary and the tokens.
  std::uint64_t fingerprint() const { return fingerprint_; }

  using WrittenText = std::function<WrittenSlot(Position start, std::uint32_t length)>;
  /// Lets slots show their sentences as they were written.
  void set_written_text(WrittenText text, std::uint64_t fingerprint, bool is_english) {
    written_fingerprint_ = fingerprint;
    written_ = std::move(text);
    is_english_ = is_english;
  }
  /// Of that text.
  std::uint64_t written_fingerprint() const { return written_fingerprint_; }
  bool is_english() const { return is_english_; }
  Slot slot(Position start, std::uint32_t length = 1) const;

 private:
  Vocabulary vocabulary_;
  BigVector<WordId> tokens_;
  std::uint64_t fingerprint_;
  WrittenText written_;
  std::uint64_t written_fingerprint_ = 0;
  bool is_english_ = false;
};

/// The corpus of sentences whose tokens are separated by spaces, each token taken as it stands.
/// Words are numbered by falling count, then by spelling. Blank sentences are skipped.
Corpus corpus_from_sentences(std::span<const std::string> sentences);

}  // namespace pds
