#include "corpus/prepare/bare_text.hpp"

#include <algorithm>

#include "corpus/broken_words.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

/// As in CSS Text, on segment breaks. The spaces around the line end go with it.
void find_idle_line_ends(std::string_view text, std::vector<std::size_t>& places) {
  for (const char mark : {'\n', kPrintedLineEnd, kPossibleBreak}) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string_view::npos;) {
      std::size_t begin = at;
      while (begin > 0 && is_blank(text[begin - 1])) --begin;
      while (at < text.size() && is_blank(text[at])) ++at;
      if (!is_unspaced(first_character(text.substr(at))) ||
          !is_unspaced(last_character(text.substr(0, begin))))
        continue;
      while (begin < at) places.push_back(begin++);
    }
  }
}

/// One underscore before a word, and the next one that follows a word. That leaves `snake_case`,
/// `_private`, `__init__` and the blank of "Mr. B____".
void find_italic_marks(std::string_view text, std::vector<std::size_t>& places) {
  std::size_t opener = std::string_view::npos;
  for (std::size_t at = 0; (at = text.find('_', at)) != std::string_view::npos; ++at) {
    const char before = stand_in_for(last_character(text.substr(0, at)));
    const char after = stand_in_for(first_character(text.substr(at + 1)));
    if (before == '_' || after == '_') continue;
    if (opener != std::string_view::npos && before != ' ' && !is_alphanumeric(after)) {
      places.insert(places.end(), {opener, at});
      opener = std::string_view::npos;
    } else if (!is_alphanumeric(before) && before != '/' &&
               (is_alphanumeric(after) || is_any_of(after, "\"'("))) {
      opener = at;
    }
  }
}

}  // namespace

std::string_view BareText::assign(std::string_view written) {
  removed_.clear();
  find_idle_line_ends(written, removed_);
  find_italic_marks(written, removed_);
  if (removed_.empty()) return text_ = written;
  std::ranges::sort(removed_);
  removed_.erase(std::unique(removed_.begin(), removed_.end()), removed_.end());
  changed_.clear();
  std::size_t copied = 0;
  for (std::size_t& place : removed_) {
    changed_ += written.substr(copied, place - copied);
    copied = place + 1;
    place = changed_.size();
  }
  return text_ = changed_.append(written.substr(copied));
}

std::size_t BareText::written_offset(const char* place) const {
  const std::size_t offset = place - text_.data();
  return offset + (std::ranges::upper_bound(removed_, offset) - removed_.begin());
}

}  // namespace pds
