#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/memory.hpp"
#include "corpus/fields/catalog.hpp"
#include "corpus/fields/document_filter.hpp"
#include "corpus/prepare/language_census.hpp"
#include "corpus/readers/passage.hpp"
#include "corpus/store/documents.hpp"

namespace pds {

/// The texts met so far, by their 64-bit hashes: among a hundred million, the odds that any two are
/// confused are 1 in 3,700.
class SeenTexts {
 public:
  /// Whether each text is new.
  std::vector<bool> add(std::span<const Passage> passages);
  std::uint64_t bytes() const { return slots_.size() * sizeof(std::uint64_t); }

 private:
  bool insert(std::uint64_t hash);

  WorkVector<std::uint64_t> slots_;  ///< Open addressing, at most 3/4 full; 0 is a free slot.
  std::size_t size_ = 0;
};

/// Decides which passages become the corpus, by `where` and `drop_repeats`, and records their
/// documents and their languages.
class Selection {
 public:
  /// `chosen` is that of Misjudged, for a second reading.
  Selection(Catalog catalog, const CorpusSettings& settings, std::vector<bool> chosen = {});

  /// What is known of a passage that is taken.
  struct Taken {
    bool starts_document;
    std::string_view language;  ///< Empty if it cannot be told.
  };

  /// Removes the passages that are left out. Batches must come in the order of the text. Unless it
  /// `is_last`, the start of a document may be held back for the next, to judge its language.
  std::vector<Taken> filter(std::vector<Passage>& passages, bool is_last);
  const LanguageCensus& census() const { return census_; }
  /// What it holds, all of which grows with the input.
  std::uint64_t bytes() const {
    return seen_.bytes() + documents_.bytes() + filter_.bytes() +
           languages_.capacity() * sizeof(std::uint16_t);
  }
  /// Gives the documents the field kLanguageField.
  void record_languages();
  /// Reports what was taken and left, and throws what DocumentFilter does. `sentence_ends`
  /// has the count of sentences up to the end of each document.
  Documents finish(std::vector<std::uint32_t> sentence_ends, Observer& observer);

 private:
  struct Met {
    bool is_wanted = false;
    bool is_recorded = false;
    LanguageCensus::Verdict language;
  };

  void hold_back(std::vector<Passage>& passages, bool is_last);
  /// Moves a stretch of a wanted document to `kept`, but for repeats that are dropped.
  void take(std::span<Passage> stretch, const Document& document, Met& state,
            LanguageCensus::Verdict language, std::vector<Passage>& kept,
            std::vector<Taken>& taken);

  Catalog catalog_;
  DocumentFilter filter_;
  bool drop_repeats_;
  SeenTexts seen_;
  DocumentsBuilder documents_;
  LanguageCensus census_;
  std::vector<std::string_view> codes_;
  std::vector<std::uint16_t> languages_;  ///< By document: a place in `codes_`.
  std::vector<Passage> held_;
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
