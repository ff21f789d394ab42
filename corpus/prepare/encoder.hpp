#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/preprocessor.hpp"
#include "corpus/readers/passage.hpp"
#include "corpus/shared_vocabulary.hpp"
#include "corpus/store/citations.hpp"

// The parallel part of preparing a corpus: from passages to provisional word ids.
namespace pds {

/// What the encoders of all threads have met.
struct SeenStrings {
  SharedVocabulary tokens;
  SharedVocabulary forms;    ///< "form\ttoken", of annotated input.
  SharedVocabulary written;  ///< The keys of WrittenTokens, if the corpus keeps its text.
};

struct EncodedBatch {
  /// Whole sentences, with <s> and </s>: ids in SeenStrings::written if the corpus keeps its text,
  /// and else in SeenStrings::tokens.
  std::vector<WordId> tokens;
  std::vector<WordId> forms;             ///< One for each annotated word.
  std::vector<std::uint32_t> sentences;  ///< How many each passage gave.
  PassageKinds kinds;
  CitationBlock citations;
  std::string overlong;  ///< "file:line" of the first sentence that had to be split, if any.
};

/// One thread's tokeniser, tagger and lemmatiser, with a cache of the words that it has met.
class BatchEncoder {
 public:
  /// What one cached word costs at most, and the fewest that make a cache.
  static constexpr std::size_t kBytesPerCachedWord = 500;
  static constexpr std::size_t kFewestCachedWords = 2 * kMaxSentenceTokens;

  static std::unique_ptr<BatchEncoder> make(const CorpusSettings& settings,
                                            const Preprocessor& preprocessor, SeenStrings& seen,
                                            std::size_t cached_words);
  virtual ~BatchEncoder() = default;
  virtual EncodedBatch encode(std::span<const Passage> passages) = 0;
};

}  // namespace pds
