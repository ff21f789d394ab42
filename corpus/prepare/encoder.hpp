#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/languages/recognition.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/readers/passage.hpp"
#include "corpus/store/sources.hpp"
#include "corpus/vocabulary.hpp"

// The parallel part of preparing a corpus: from passages to provisional word ids.
namespace pds {

/// Gives ids to strings in the order in which threads happen to meet them.
class SharedVocabulary {
 public:
  WordId add(std::string_view token) {
    const std::scoped_lock lock(mutex_);
    const std::size_t known = vocabulary_.size();
    const WordId id = vocabulary_.add(token);
    if (id == known) bytes_ += token.size();
    return id;
  }
  /// The length of all the strings.
  std::uint64_t bytes() {
    const std::scoped_lock lock(mutex_);
    return bytes_;
  }
  std::size_t size() {
    const std::scoped_lock lock(mutex_);
    return vocabulary_.size();
  }
  /// Once the threads are done. Its counts are 0.
  Vocabulary& finished() { return vocabulary_; }

 private:
  std::mutex mutex_;
  Vocabulary vocabulary_;
  std::uint64_t bytes_ = 0;
};

/// What the encoders of all threads have met.
struct SeenStrings {
  SharedVocabulary tokens;
  SharedVocabulary forms;  ///< "form\ttoken", of annotated input.
};

struct EncodedBatch {
  std::vector<WordId> tokens;            ///< Whole sentences, with <s> and </s>.
  std::vector<WordId> forms;             ///< One for each annotated word.
  std::vector<std::uint32_t> sentences;  ///< How many each passage gave.
  PassageKinds kinds;
  std::vector<ClueStretch> stretches;  ///< Of raw text whose language is in doubt.
  SourceBlock sources;
  std::string overlong;  ///< "file:line" of the first sentence that had to be split, if any.
};

/// One thread's tokeniser, tagger and lemmatiser, with a cache of the words that it has met.
class Encoder {
 public:
  /// What one cached word costs at most, and the fewest that make a cache.
  static constexpr std::size_t kBytesPerCachedWord = 400;
  static constexpr std::size_t kFewestCachedWords = 2 * kMaxSentenceTokens;

  static std::unique_ptr<Encoder> make(const CorpusSettings& settings,
                                       const Preprocessor& preprocessor, SeenStrings& seen,
                                       std::size_t cached_words);
  virtual ~Encoder() = default;
  virtual EncodedBatch encode(std::span<const Passage> passages) = 0;
};

}  // namespace pds
