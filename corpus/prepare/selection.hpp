#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "base/memory.hpp"
#include "corpus/fields/catalog.hpp"
#include "corpus/fields/document_filter.hpp"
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
  /// `chosen` is that of Misjudged, for a second reading.
  Selection(Catalog catalog, const CorpusSettings& settings, std::vector<bool> chosen = {});

  /// Removes the passages that are left out, and tells whether each of the others is the first of
  /// its document. Batches must come in the order of the text.
  std::vector<bool> filter(std::vector<Passage>& passages);
  /// What it holds, all of which grows with the input.
  std::uint64_t bytes() const { return seen_.bytes() + documents_.bytes() + filter_.bytes(); }
  /// Reports what was taken and left, and throws what DocumentFilter does. `sentence_ends`
  /// has the count of sentences up to the end of each document.
  Documents finish(std::vector<std::uint32_t> sentence_ends, Observer& observer);

 private:
  struct Met {
    bool is_wanted = false;
    bool is_recorded = false;
  };

  Catalog catalog_;
  DocumentFilter filter_;
  bool drop_repeats_;
  SeenTexts seen_;
  DocumentsBuilder documents_;
  // The document that the last batch ended in: as it was read, with all its fields, and its state.
  std::shared_ptr<const Document> last_read_;
  Document last_;
  Met last_state_;
  std::uint64_t met_ = 0;
  std::uint64_t wanted_ = 0;
  std::uint64_t paragraphs_ = 0;
  std::uint64_t repeats_ = 0;
};

}  // namespace pds
