#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "corpus/store/stored_corpus.hpp"

namespace pds {

/// Some of the documents of a stored corpus, which must outlive this.
class CorpusPart {
 public:
  /// The positions [begin, end) of consecutive documents.
  struct Range {
    Position begin;
    Position end;
  };

  /// The documents that meet all the conditions; without any, the whole corpus. Throws as
  /// Documents::select does.
  explicit CorpusPart(const StoredCorpus& corpus, std::span<const Condition> conditions = {});
  /// `selected` has a value for each document.
  CorpusPart(const StoredCorpus& corpus, std::vector<bool> selected);

  const StoredCorpus& corpus() const { return *corpus_; }
  bool is_whole() const { return selected_.empty(); }
  bool has(std::size_t document) const { return is_whole() || selected_[document]; }
  /// Rising, and apart.
  std::span<const Range> ranges() const { return ranges_; }
  /// Words and punctuation marks, without the sentences' boundaries.
  std::uint64_t tokens() const { return tokens_; }

 private:
  const StoredCorpus* corpus_;
  std::vector<bool> selected_;
  std::vector<Range> ranges_;
  std::uint64_t tokens_ = 0;
};

}  // namespace pds
