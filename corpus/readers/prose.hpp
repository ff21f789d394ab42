#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpus/readers/format.hpp"

namespace pds {

/// What markup puts between two pieces of text, from the weakest on. Of several, the strongest
/// counts. Only a space or a line end parts a word from its punctuation.
enum class Gap : std::uint8_t {
  kNone,
  /// The edge of an element. It may part words where a capital follows a small word or a stop.
  kEdge,
  /// A page break or a note, which may fall inside a word or between two. The corpus decides.
  kPossible,
  kWordEnd,
  kSpace,
  /// Of a printed line, which may break a word with a hyphen.
  kLineEnd,
  /// The next word is a part of the last, whatever space lies between them.
  kJoin,
};

/// Gathers the pieces of text between tags into paragraphs. White space shrinks to one space, or to
/// as many line ends as keep each word on the line that it has in the file.
class Prose {
 public:
  /// Paragraphs are copies of `model`, and are appended to `passages`.
  Prose(Passage model, std::vector<Passage>& passages)
      : model_(std::move(model)), passages_(passages) {}

  /// `text` starts on `line`, and goes on the last word unless there is a gap between them.
  void add(std::string_view text, std::uint64_t line);
  /// The same for superscript, which is left out if it numbers a note or a citation.
  void add_raised(std::string_view text, std::uint64_t line);
  void add_gap(Gap gap);
  /// Stands for the number of a note or a citation. The commas between such, and brackets that hold
  /// nothing else, are left out with them.
  void skip_marker();
  /// The words that follow are on this page.
  void turn_page(std::string_view label);
  const std::string& page() const { return page_; }
  void end_paragraph();

 private:
  /// `next` is the text that follows.
  void settle_raised(std::string_view next);
  void settle_marker(std::string_view& next);
  void add_words(std::string_view text, std::uint64_t line);
  void add_separator(std::string_view next, std::uint64_t line);
  std::string_view written() const {
    return in_paragraph_ ? std::string_view(passages_.back().text) : "";
  }

  Passage model_;
  std::vector<Passage>& passages_;
  bool in_paragraph_ = false;
  Gap gap_ = Gap::kNone;
  /// Whether a line, a column or a page may have ended in that gap.
  bool is_broken_ = false;
  /// The line that the paragraph's text has reached.
  std::uint64_t line_ = 0;
  std::string page_;
  bool turns_page_ = false;
  /// Superscript that waits for what follows it, and its line.
  std::string raised_;
  std::uint64_t raised_line_ = 0;
  /// Whether a marker was the last thing but for `after_marker_`, such as a comma.
  bool follows_marker_ = false;
  std::string after_marker_;
};

}  // namespace pds
