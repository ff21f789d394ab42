#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "corpus/search/search.hpp"

namespace pds {

/// What is counted: the matches of a search, or occurrences that are known already. The calls are
/// those of Search.
class Matches {
 public:
  /// `runtime` is the search's.
  Matches(Search search, Runtime runtime);
  /// Those of the rising `spans` that lie in the part.
  Matches(CorpusPart part, std::span<const Span> spans, Runtime runtime);

  const CorpusPart& part() const { return search_ ? search_->part() : *part_; }
  const Runtime& runtime() const { return runtime_; }

  std::uint64_t count() const;
  BigVector<Span> first(std::size_t most = SIZE_MAX) const;
  void visit(const std::function<void(std::span<const Span> run, int worker)>& visit) const;

  /// How many start between each two of the rising `bounds`, which must enclose them all.
  std::vector<std::uint32_t> count_between(std::span<const Position> bounds) const;
  std::vector<std::uint32_t> count_by_document() const;

 private:
  std::optional<Search> search_;
  std::optional<CorpusPart> part_;
  BigVector<Span> listed_;
  Runtime runtime_;
};

/// The documents that are not in the part.
CorpusPart rest_of(const CorpusPart& part);

/// Tells the words and punctuation marks of each document.
class DocumentLengths {
 public:
  explicit DocumentLengths(const StoredCorpus& corpus)
      : documents_(corpus.documents()), starts_(corpus.document_starts()) {}

  std::size_t size() const { return documents_.size(); }
  std::uint64_t operator[](std::size_t document) const {
    return starts_[document + 1] - starts_[document] -
           2 * (documents_.first_sentence(document + 1) - documents_.first_sentence(document));
  }

 private:
  const Documents& documents_;
  std::span<const Position> starts_;
};

}  // namespace pds
