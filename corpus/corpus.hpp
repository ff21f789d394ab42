#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory.hpp"
#include "corpus/occurrence.hpp"

namespace pds {

class Language;
class TokenPages;
struct Terms;

/// The text behind a corpus's tokens.
struct WrittenText {
  /// Null, like the next, if the corpus kept no sources.
  std::function<WrittenSlot(Span)> around;
  std::shared_ptr<const TokenPages> tokens;
  std::uint64_t fingerprint = 0;
};

/// The encoded text that every method learns from. Its tokens may lie in a scratch file.
class Corpus {
 public:
  /// The most tokens of a corpus, sentence boundaries included.
  static constexpr std::uint64_t kMaxTokens = 4'000'000'000;

  /// `tokens` holds the sentences one after another, each as <s> words </s> with at least one
  /// word. The vocabulary's counts are those of `tokens`, the boundaries' too.
  Corpus(Vocabulary vocabulary, BigVector<WordId> tokens, const Language& language);
  /// In English.
  Corpus(Vocabulary vocabulary, BigVector<WordId> tokens);

  const Vocabulary& vocabulary() const { return vocabulary_; }
  const Language& language() const { return *language_; }
  std::span<const WordId> tokens() const { return tokens_; }
  std::uint64_t sentence_count() const { return vocabulary_.count(kSentenceStart); }
  /// Tokens other than sentence boundaries.
  std::uint64_t word_count() const { return tokens_.size() - 2 * sentence_count(); }
  /// Identifies the vocabulary and the tokens.
  std::uint64_t fingerprint() const { return fingerprint_; }

  /// Lets slots show their sentences as they were written.
  void set_written_text(WrittenText text) { written_ = std::move(text); }
  const WrittenText& written() const { return written_; }
  /// Of a corpus in which terms are single tokens; else null.
  const Terms* terms() const { return terms_.get(); }
  void set_terms(std::shared_ptr<const Terms> terms) { terms_ = std::move(terms); }
  Slot slot(Position start, std::uint32_t length = 1) const;

 private:
  Vocabulary vocabulary_;
  BigVector<WordId> tokens_;
  const Language* language_;
  std::uint64_t fingerprint_;
  WrittenText written_;
  std::shared_ptr<const Terms> terms_;
};

/// The corpus of sentences whose tokens are separated by spaces, each token taken as it stands.
/// Words are numbered by falling count, then by spelling. Blank sentences are skipped.
Corpus corpus_from_sentences(std::span<const std::string> sentences);

}  // namespace pds
