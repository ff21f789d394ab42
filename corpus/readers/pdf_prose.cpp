#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/pdf_layout.hpp"
#include "corpus/readers/prose.hpp"
#include "corpus/readers/raised_numbers.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// A line of a table of contents, with its row of dots.
bool has_leader(const PdfLine& line) {
  static const RE2 kLeader(R"(((\. ?){6}|(… ?){3})[\s.]*(\d+|[ivxl]+|\w{1,2}-\d+)?$)");
  return RE2::PartialMatch(line.text, kLeader);
}

bool is_unfinished(const PdfLine& line) {
  std::string_view text = line.text;
  if (text.ends_with(kRaisedMark)) text = text.substr(0, text.rfind(kRaisedMark, text.size() - 2));
  const std::string end = skeleton_of_end(text);
  const std::size_t last = end.find_last_not_of(" \"')]");
  return last != std::string::npos && !is_any_of(end[last], ".!?");
}

bool starts_small(const PdfLine& line) {
  return is_lower(stand_in_for(first_character(line.text))) && !starts_without_case(line.text);
}

bool is_same_size(const PdfLine& a, const PdfLine& b) {
  return std::abs(a.size - b.size) <= 0.08F * a.size;
}

/// Whether the line ends only because the next word did not fit, unlike a heading or an item.
bool is_full(const PdfLine& line, const PdfLine& next) {
  const float room = std::max(line.block_width, next.block_width);
  const float word = is_unspaced(first_character(next.text)) ? 2 * next.size : next.first_word;
  return line.box.width() + word + 2 * line.size > 0.9F * room;
}

bool is_drop_cap(const PdfLine& line, const PdfLine& next) {
  return line.text.size() == 1 && is_upper(line.text[0]) && line.size > 1.8F * next.size &&
         std::abs(next.box.left - line.box.right) < next.size && next.box.top < line.box.bottom &&
         next.box.bottom > line.box.top;
}

struct PlacedLine {
  const PdfLine* line;
  std::size_t page;
  PlacedLine* next = nullptr;  ///< In its paragraph.
  bool is_continuation = false;
  bool is_read = false;
};

bool goes_on_in_block(const PdfLine& line, const PdfLine& next) {
  const bool is_turned = line.box.height() > line.box.width();
  return ends_in_hyphen(line.text) || starts_small(next) || is_full(line, next) || is_turned;
}

/// The block that goes on with an unfinished one, if any does. Poppler's order is no sure guide,
/// and notes, tables and captions may lie between them. `starts` has the first lines of nearby
/// blocks.
PlacedLine* continuation_of(const PlacedLine& placed, std::span<PlacedLine* const> starts) {
  constexpr float kFewestEms = 10;
  const PdfLine& line = *placed.line;
  if (!is_unfinished(line) || line.box.width() < kFewestEms * line.size) return nullptr;
  enum Place : std::uint8_t { kBelow, kInNextColumn, kOnNextPage };
  std::array<PlacedLine*, 3> nearest{};
  for (PlacedLine* start : starts) {
    const PdfLine& next = *start->line;
    const bool is_cell = next.block_width < 0.6F * line.block_width && !starts_small(next);
    if (start->page - placed.page > 1 || start->is_continuation || !is_same_size(line, next) ||
        is_cell)
      continue;
    const Place place = start->page > placed.page         ? kOnNextPage
                        : next.box.left >= line.box.right ? kInNextColumn
                                                          : kBelow;
    if (place == kBelow && (next.box.top <= line.box.top || next.box.right <= line.box.left))
      continue;
    if (place == kInNextColumn && next.box.top > line.box.bottom) continue;
    const PdfBox* best = nearest[place] != nullptr ? &nearest[place]->line->box : nullptr;
    const bool is_in_column =
        best != nullptr &&
        (place == kBelow || std::abs(next.box.left - best->left) < line.block_width / 2);
    if (best == nullptr || (is_in_column ? next.box.top < best->top
                                         : place == kInNextColumn && next.box.left < best->left))
      nearest[place] = start;
  }
  for (PlacedLine* start : nearest) {
    if (start == nullptr) continue;
    const PdfLine& next = *start->line;
    const bool is_long = line.box.width() > 2 * kFewestEms * line.size ||
                         line.box.width() > 0.98F * next.block_width;
    const bool is_broken = ends_in_hyphen(line.text) && start != nearest[kOnNextPage];
    if (starts_small(next) || (!is_broken && is_full(line, next) && is_long)) return start;
    if (!is_broken) break;
  }
  return nullptr;
}

void link_lines(std::span<PlacedLine> lines) {
  constexpr std::size_t kNearBlocks = 200;
  std::vector<PlacedLine*> starts;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (at == 0 || lines[at - 1].line->block != lines[at].line->block) starts.push_back(&lines[at]);
  }
  for (std::size_t at = 0, block = 0; at < lines.size(); ++at) {
    const PdfLine& line = *lines[at].line;
    const PdfLine* next = at + 1 < lines.size() ? lines[at + 1].line : nullptr;
    PlacedLine*& link = lines[at].next;
    if (next != nullptr && is_drop_cap(line, *next) && !lines[at + 1].is_continuation) {
      link = &lines[at + 1];
    } else if (next != nullptr && next->block == line.block) {
      link = goes_on_in_block(line, *next) ? &lines[at + 1] : nullptr;
    } else {
      const auto near = std::span(starts).subspan(block - std::min(block, kNearBlocks));
      link = continuation_of(lines[at], near.first(std::min(near.size(), 2 * kNearBlocks)));
    }
    if (link != nullptr) link->is_continuation = true;
    block += next != nullptr && next->block != line.block ? 1 : 0;
  }
}

void add_pdf_paragraph(PlacedLine& first, const std::vector<PdfPage>& pages, Prose& prose) {
  for (PlacedLine* placed = &first; placed != nullptr && !std::exchange(placed->is_read, true);
       placed = placed->next) {
    if (pages[placed->page].label != prose.page()) prose.turn_page(pages[placed->page].label);
    const PdfLine& line = *placed->line;
    bool is_raised = true;
    for (const std::string_view part : split(line.text, kRaisedMark)) {
      is_raised = !is_raised;
      is_raised ? prose.add_raised(part, placed->page + 1) : prose.add(part, placed->page + 1);
    }
    const bool is_initial = placed->next != nullptr && is_drop_cap(line, *placed->next->line);
    prose.add_gap(!is_initial                      ? Gap::kLineEnd
                  : is_any_of(line.text[0], "AIO") ? Gap::kPossible
                                                   : Gap::kJoin);
  }
  prose.end_paragraph();
}

}  // namespace

void add_pdf_prose(const std::vector<PdfPage>& pages, LineEnds line_ends, Prose& prose) {
  std::vector<PlacedLine> lines;
  for (std::size_t page = 0; page < pages.size(); ++page) {
    for (const PdfLine& line : pages[page].lines) {
      if (!has_leader(line)) lines.push_back({&line, page});
    }
  }
  if (line_ends != LineEnds::kBreak) link_lines(lines);
  for (PlacedLine& line : lines) {
    if (!line.is_continuation) add_pdf_paragraph(line, pages, prose);
  }
  // Blocks that overlap may have been linked in a ring.
  for (PlacedLine& line : lines) add_pdf_paragraph(line, pages, prose);
}

}  // namespace pds
