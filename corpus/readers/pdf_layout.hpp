#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/readers/prose.hpp"

namespace pds {

/// In points, from the page's upper left corner.
struct PdfBox {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;

  float width() const { return right - left; }
  float height() const { return bottom - top; }
};

struct PdfLine {
  /// In the order of reading, with a kRaisedMark on either side of superscript.
  std::string text;
  PdfBox box;
  float size = 0;        ///< The height of most of its letters.
  float first_word = 0;  ///< Its width.
  std::size_t block = 0;
  float block_width = 0;
};

inline constexpr char kRaisedMark = '\x01';

struct PdfPage {
  /// In the order of reading, so that those of a block follow one another.
  std::vector<PdfLine> lines;
  /// Its number as it is printed, if that is known.
  std::string label;
};

/// From the output of `pdftotext -bbox-layout`, which is UTF-8.
std::vector<PdfPage> parse_pdf_layout(std::string_view layout);

/// Removes the running heads and feet, and labels the pages by the numbers in them.
void remove_running_heads(std::vector<PdfPage>& pages);

/// Joins the lines into paragraphs. The place of a page in the file stands for the line.
void add_pdf_prose(const std::vector<PdfPage>& pages, LineEnds line_ends, Prose& prose);

}  // namespace pds
