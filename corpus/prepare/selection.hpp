#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "base/memory.hpp"
#include "corpus/prepare/catalog.hpp"
#include "corpus/readers/passage.hpp"
#include "corpus/store/documents.hpp"

namespace pds {

/// The texts met so far, by their 64-bit hashes: among a hundred million, the odds that any two are
/// confused are 1 in 3,700.
class SeenTexts {
 public:
  /// Whether each text is new.
  std::vector<bool> add(const std::vector<Passage>& passages);
  std::uint64_t bytes() const { return slots_.size() * sizeof(std::uint64_t); }

 private:
  bool insert(std::uint64_t hash);

  WorkVector<std::uint64_t> slots_;  ///< Open addressing, at most 3/4 full; 0 is a free slot.
  std::size_t size_ = 0;
};

/// Decides which passages become the corpus, by `where` and `drop_repeats`, and records their
/// documents.
class Selection {
 public:
  Selection(Catalog catalog, const CorpusSettings& settings);

  /// Removes the passages that are left out, and tells whether each of the others is the first of
  /// its document. Batches must come in the order of the text.
  std::vector<bool> filter(std::vector<Passage>& passages);
  /// What it holds, all of which grows with the input.
  std::uint64_t bytes() const { return seen_.bytes() + documents_.bytes(); }
  /// Reports what was taken and left, and throws if the conditions left nothing. `sentence_ends`
  /// has the count of sentences up to the end of each document.
  Documents finish(std::vector<std::uint32_t> sentence_ends, Observer& observer);

 private:
  struct Met {
    std::shared_ptr<const Document> document;
    Fields fields;
    bool is_wanted = false;
    bool is_recorded = false;
  };

  bool meets_conditions(const Fields& fields);

  Catalog catalog_;
  std::vector<Condition> conditions_;
  bool drop_repeats_;
  SeenTexts seen_;
  DocumentsBuilder documents_;
  Met last_;
  std::uint64_t met_ = 0;
  std::uint64_t wanted_ = 0;
  std::uint64_t paragraphs_ = 0;
  std::uint64_t repeats_ = 0;
  // For the message if nothing matches.
  std::set<std::string> field_names_;
  std::vector<std::set<std::string>> values_;  ///< By condition.
};

}  // namespace pds
