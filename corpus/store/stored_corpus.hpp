#pragma once

#include <optional>
#include <span>
#include <vector>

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
  /// `runtime.observer` must outlive this.
  StoredCorpus(const Container& file, Runtime runtime);

  const Container& file() const { return file_; }
  const Preprocessor& preprocessor() const { return preprocessor_; }
  bool has_sources() const { return !citations_.empty(); }
  const Sources& sources() const;
  const TokenPages& tokens() const { return sources().tokens; }
  const Documents& documents() const {
    return documents_.get([&] { return stored_documents(file_); });
  }
  /// The first position of each document, and then the end of the last.
  std::span<const Position> document_starts() const;
  /// The number of the document that a position is in.
  std::size_t document_of(Position at) const {
    return documents().of_sentence(tokens().sentence_of(at));
  }
  /// Those of that document and, if the sentence has one, its page as kPageField.
  Fields cited_fields(Position at) const;
  /// The lemma in the case that it usually has: "Liebe", "DNA".
  std::string usual_form(LemmaId lemma) const;
  /// The slot must not outlive this.
  Slot slot(Position start, std::uint32_t length = 1) const;
  /// Up to `reach` tokens on each side; "…" marks a cut. Nothing is inside if the occurrence cannot
  /// be found in its sentence.
  Quotation quote(Position start, std::uint32_t length, std::size_t reach) const;

 private:
  WrittenSlot text_around(Span span, std::size_t reach) const;

  Container file_;
  Runtime runtime_;
  Citations citations_;
  Preprocessor preprocessor_;
  Lazy<Sources> sources_;
  Lazy<Documents> documents_;
  Lazy<std::vector<TextId>> usual_cases_;  ///< If the file has none.
  Lazy<std::vector<Position>> document_starts_;
};

/// Lets the slots of `corpus` show their sentences as they were written, if its `file` kept those.
void attach_written_text(Corpus& corpus, const Container& file);

}  // namespace pds
