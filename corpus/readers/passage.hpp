#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/runtime.hpp"
#include "corpus/document.hpp"
#include "corpus/pos.hpp"
#include "corpus/settings.hpp"

namespace pds {

/// A longer token is an error.
inline constexpr std::size_t kMaxTokenBytes = 65'536;
/// A longer sentence is split, with a warning.
inline constexpr std::size_t kMaxSentenceTokens = 10'000;

struct AnnotatedWord {
  std::string form;
  std::string lemma;  ///< Empty if the input gives none.
  Pos pos = Pos::kNone;
};

/// Where a page of the source starts in a passage's text.
struct PageStart {
  std::size_t offset = 0;
  std::string label;  ///< Its number as it is printed, such as "12" or "iv"; empty if it has none.
};

/// What a reader yields: a paragraph of raw text, a line of tokens, or one annotated sentence.
struct Passage {
  std::string file;
  std::uint64_t line = 0;
  /// As written. Each '\n' in it is a line end of the file. It may hold the marks of
  /// broken_words.hpp.
  std::string text;
  /// Of an annotated sentence.
  std::vector<AnnotatedWord> words;
  /// CoNLL-U marks a new paragraph or document here.
  bool starts_paragraph = false;
  /// A line of tokens that stand as they are. A passage with `words` is annotated, and any other
  /// is raw text.
  bool is_tokens = false;
  /// Shared by all the passages of one document, which come one after another.
  std::shared_ptr<const Document> document;
  /// The line ends in `text` are not the file's, as in a JSON string: all of it is on `line`.
  bool on_one_line = false;
  /// It is in another language than its corpus, whose tagger must leave it alone.
  bool is_foreign = false;
  /// In the order of the text. Empty if the source has no pages.
  std::vector<PageStart> pages;
};

class PassageReader {
 public:
  virtual ~PassageReader() = default;
  /// Fills an empty passage; false at the end.
  virtual bool next(Passage& passage) = 0;
};

}  // namespace pds
