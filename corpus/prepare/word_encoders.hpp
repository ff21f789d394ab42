#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include "corpus/prepare/encoder.hpp"

namespace pds {

/// Turns the words of one kind of passage into provisional ids, and remembers those it has met.
class WordEncoder {
 public:
  virtual ~WordEncoder() = default;
  /// Appends an id for each word of a sentence of at most kMaxSentenceTokens.
  virtual void encode(std::span<const std::string_view> words, EncodedBatch& batch) = 0;
};

/// What the word encoders of one thread work with. All of it must outlive them.
struct WordEncoding {
  const CorpusSettings& settings;
  const Preprocessor& preprocessor;
  SeenStrings& seen;
  std::size_t cached_words;
};

/// Tags and lemmatises, if the preprocessor `tags_raw_text`.
std::unique_ptr<WordEncoder> make_raw_encoder(const WordEncoding& encoding);
/// For tokens that stand as they are.
std::unique_ptr<WordEncoder> make_token_encoder(const WordEncoding& encoding);
/// Its words are "form\tlemma\tTAG".
std::unique_ptr<WordEncoder> make_annotated_encoder(const WordEncoding& encoding);

}  // namespace pds
