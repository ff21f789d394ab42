#pragma once

#include <optional>

#include "base/lazy.hpp"
#include "corpus/preprocessor.hpp"
#include "corpus/store/corpus_file.hpp"
#include "corpus/store/sources.hpp"

namespace pds {

/// An occurrence with its sentence as text, and where that was found.
struct Quotation {
  /// In lemmas if the corpus kept no sources.
  WrittenSlot text;
  /// Empty, and 0, if the corpus kept no sources.
  std::string file;
  std::uint64_t line = 0;
};

/// A stored corpus that is read only as far as it is asked, from any thread.
class StoredCorpus {
 public:
  StoredCorpus(const Container& file, int threads);

  const Container& file() const { return file_; }
  bool has_sources() const { return !sources_.empty(); }
  const Sources& sources() const { return sources_; }
  const TokenPages& tokens() const;
  const Documents& documents() const {
    return documents_.get([&] { return stored_documents(file_); });
  }
  /// The number of the document that a position is in.
  std::size_t document_of(Position at) const {
    return documents().of_sentence(tokens().sentence_of(at));
  }
  /// The slot must not outlive this.
  Slot slot(Position start, std::uint32_t length = 1) const;
  /// Up to `reach` tokens on each side; "…" marks a cut. Nothing is inside if the occurrence cannot
  /// be found in its sentence. `vocabulary` is the corpus's.
  Quotation quote(Position start, std::uint32_t length, std::size_t reach,
                  const Vocabulary& vocabulary) const;

 private:
  Quotation quote_source(Position start, std::uint32_t length, std::size_t reach,
                         const Vocabulary& vocabulary) const;

  Container file_;
  int threads_;
  Sources sources_;
  Preprocessor preprocessor_;
  Lazy<TokenPages> tokens_;
  Lazy<Documents> documents_;
  Lazy<Vocabulary> vocabulary_;
};

/// Lets the slots of `corpus` show their sentences as they were written, if its `file` kept those.
void attach_written_text(Corpus& corpus, const Container& file);

}  // namespace pds
