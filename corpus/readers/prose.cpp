#include "corpus/readers/prose.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace pds {

void Prose::add(std::string_view text, std::uint64_t line) {
  const auto is_space = [](char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); };
  while (!text.empty()) {
    if (is_space(text.front())) {
      add_space();
      line += text.front() == '\n' ? 1 : 0;
      text.remove_prefix(1);
      continue;
    }
    if (!in_paragraph_) {
      passages_.emplace_back(model_).line = line_ = line;
    } else if (spaced_ && line > line_) {
      passages_.back().text.append(line - line_, '\n');
      line_ = line;
    } else if (spaced_) {
      passages_.back().text += ' ';
    }
    const std::size_t length = std::ranges::find_if(text, is_space) - text.begin();
    passages_.back().text += text.substr(0, length);
    text.remove_prefix(length);
    in_paragraph_ = true;
    spaced_ = joined_ = false;
  }
}

void Prose::end_paragraph() {
  if (in_paragraph_ && !is_nfc(passages_.back().text))
    passages_.back().text = to_nfc(passages_.back().text);
  in_paragraph_ = false;
}

}  // namespace pds
