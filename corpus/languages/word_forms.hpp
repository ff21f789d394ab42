#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "corpus/languages/language.hpp"

namespace pds {

/// The words that Language::split found, as a tagger reads them: "zu" and "dem" for the two views
/// of "zum". Any other word stays the view that it was.
class WordForms {
 public:
  /// Valid until the next call, and no longer than `words`.
  std::span<const std::string_view> of(std::span<const std::string_view> words,
                                       const Language& language) {
    parts_.clear();
    for (std::size_t at = 0, end = 0; at < words.size(); at = end) {
      end = at + 1;
      while (end < words.size() && words[end].data() == words[at].data()) ++end;
      if (end - at == 1) continue;
      if (parts_.empty()) forms_.assign(words.begin(), words.end());
      for (std::string& part : language.parts_of(words[at], end - at))
        forms_[at++] = parts_.emplace_back(std::move(part));
    }
    return parts_.empty() ? words : forms_;
  }

 private:
  std::vector<std::string_view> forms_;
  std::deque<std::string> parts_;
};

}  // namespace pds
