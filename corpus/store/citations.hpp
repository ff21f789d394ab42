#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpus/store/text_blocks.hpp"

namespace pds {

/// The name under which a quotation has its page among its document's fields.
inline constexpr std::string_view kPageField = "page";

/// Where a sentence was found.
struct Citation {
  std::string file;
  std::uint64_t line = 0;  ///< In which it starts, from 1.
  std::string page;        ///< As "12" or "12-13"; empty if the source has no pages.
};

/// Those of consecutive sentences, gathered by one thread.
class CitationBlock {
 public:
  CitationBlock() = default;
  /// From the `compressed` and `sentences` of another.
  CitationBlock(std::string compressed, std::uint64_t sentences)
      : text_(std::move(compressed)), sentences_(sentences) {}

  void add(std::string_view file, std::uint64_t line, std::string_view page = "");
  /// Call after the last `add`.
  void compress() { text_ = TextBlocks::compress(text_); }
  const std::string& compressed() const { return text_; }
  std::uint64_t sentences() const { return sentences_; }

 private:
  friend class Citations;
  std::string text_;
  std::string file_;
  std::string page_;
  std::uint64_t line_ = 0;
  std::uint64_t sentences_ = 0;
};

/// The file, the line and the page of each sentence of a corpus. Safe to share between threads.
class Citations {
 public:
  /// A sentence's record in its block.
  struct Record {
    std::string_view file;
    std::uint64_t line;
    /// What follows the line. Before version 3 of the corpus, that was the sentence.
    std::string_view rest;
    std::string_view page;
  };

  void add(const CitationBlock& block);

  bool empty() const { return ends_.empty(); }
  /// Sentences are numbered from 0, in the order of the corpus. Fastest near the last one.
  Citation of(std::uint64_t sentence) const;

  std::size_t blocks() const { return ends_.size(); }
  /// Calls `visit` with the number and the record of each sentence of a block.
  void read_block(std::size_t block,
                  const std::function<void(std::uint64_t, const Record&)>& visit) const;

  /// As the sections "sources.*".
  void write(ContainerWriter& writer) const;
  static Citations read(const Container& container);

 private:
  struct Block;
  struct LastBlock;
  std::shared_ptr<const Block> open_block(std::size_t number) const;
  std::uint64_t start_of(std::size_t block) const { return block == 0 ? 0 : ends_[block - 1]; }

  TextBlocks blocks_;
  std::shared_ptr<LastBlock> last_;
  std::vector<std::uint64_t> ends_;  ///< The count of sentences up to the end of each block.
};

}  // namespace pds
