#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/store/text_blocks.hpp"

namespace pds {

/// The bytes of a sentence that one token was made from.
struct SourcePlace {
  std::uint32_t begin;
  std::uint32_t size;
  /// A word with a hyphen at a line end, which is three tokens unless the corpus joined it.
  bool broken = false;
};

struct SourceSentence {
  std::string file;
  std::uint64_t line;  ///< Where the sentence starts, from 1.
  std::string text;    ///< As it was written, with a space for each line end.
  /// For `Preprocessor::words`. Empty where splitting `text` again gives the same tokens.
  std::vector<SourcePlace> places;
};

/// Consecutive sentences of one input, gathered by one thread.
class SourceBlock {
 public:
  void add(std::string_view file, std::uint64_t line, std::string_view text,
           std::span<const SourcePlace> places = {});
  /// Call after the last `add`.
  void compress();
  std::size_t bytes() const { return text_.size(); }

 private:
  friend class Sources;
  std::string text_;
  std::string file_;
  std::uint64_t line_ = 0;
  std::uint64_t sentences_ = 0;
};

/// The sentences of a corpus as they were written.
class Sources {
 public:
  void add(const SourceBlock& block);

  bool empty() const { return ends_.empty(); }
  /// Sentences are numbered from 0, in the order of the corpus: the number of the sentence at a
  /// position is the count of <s> up to it, less one. Takes about a millisecond, but next to
  /// nothing for a sentence near the last one. Safe to call from many threads.
  SourceSentence sentence(std::uint64_t number) const;

  /// Each run of sentences from one file, with the count of sentences up to its end. Reads every
  /// block.
  std::vector<std::pair<std::string, std::uint64_t>> files() const;

  /// As the sections "sources.*".
  void write(ContainerWriter& writer) const;
  static Sources read(const Container& container);

 private:
  struct Block;
  struct LastBlock;
  std::shared_ptr<const Block> open_block(std::size_t number) const;

  TextBlocks blocks_;
  std::shared_ptr<LastBlock> last_;
  std::vector<std::uint64_t> ends_;  ///< The count of sentences up to the end of each block.
};

}  // namespace pds
