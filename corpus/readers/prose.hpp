#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/readers/format.hpp"

namespace pds {

/// Gathers the pieces of text between tags into paragraphs. White space shrinks to one space, or to
/// as many line ends as keep each word on the line that it has in the file.
class Prose {
 public:
  /// Paragraphs are copies of `model`, and are appended to `passages`.
  Prose(Passage model, std::vector<Passage>& passages)
      : model_(std::move(model)), passages_(passages) {}

  /// `text` starts on `line`, and goes on the last word unless there is a space between them.
  void add(std::string_view text, std::uint64_t line);
  void add_space() { spaced_ = !joined_; }
  /// Makes the next word part of the last, whatever space lies between them.
  void join() {
    joined_ = true;
    spaced_ = false;
  }
  void end_paragraph();

 private:
  Passage model_;
  std::vector<Passage>& passages_;
  bool in_paragraph_ = false;
  bool spaced_ = false;
  bool joined_ = false;
  /// The line that the paragraph's text has reached.
  std::uint64_t line_ = 0;
};

/// The prose of a page, given as UTF-8.
std::vector<Passage> read_html(std::string_view html, InputFile& input);

/// Adds the prose of a piece of HTML that starts on `line` of the file `name`.
void add_html(Prose& prose, std::string_view html, const std::string& name, std::uint64_t line);

}  // namespace pds
