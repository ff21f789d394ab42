#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/store/text_blocks.hpp"

namespace pds {

struct SourceSentence {
  std::string file;
  std::uint64_t line;  ///< Where the sentence starts, from 1.
  std::string text;    ///< As it was written, with a space for each line end.
};

/// Consecutive sentences of one input, gathered by one thread.
class SourceBlock {
 public:
  void add(std::string_view file, std::uint64_t line, std::string_view text);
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
  /// position is the count of <s> up to it, less one. Takes about a millisecond.
  SourceSentence sentence(std::uint64_t number) const;

  /// Each run of sentences from one file, with the count of sentences up to its end. Reads every
  /// block.
  std::vector<std::pair<std::string, std::uint64_t>> files() const;

  /// As the sections "sources.*".
  void write(ContainerWriter& writer) const;
  static Sources read(const Container& container);

 private:
  TextBlocks blocks_;
  std::vector<std::uint64_t> ends_;  ///< The count of sentences up to the end of each block.
};

}  // namespace pds
