#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/store/citations.hpp"
#include "corpus/store/token_pages.hpp"

namespace pds {

struct SourceSentence {
  std::string file;
  std::uint64_t line;  ///< Where the sentence starts, from 1.
  std::string text;    ///< As it was written, with a space for each line end.
  std::string page;    ///< As in Citation.
};

/// The sentences of a corpus as they were written, which its tokens spell out.
struct Sources {
  TokenPages tokens;
  /// Empty if the corpus keeps no text.
  Citations citations;

  /// Sentences are numbered from 0, in the order of the corpus.
  SourceSentence sentence(std::uint64_t number) const;
};

/// Replaces `text` with the sentence whose <s> is at `start`, and gives the place of each of its
/// words as a view of that. Two may be the same, as for German "zum". One is empty if an earlier
/// version of the corpus did not tell it.
std::vector<std::string_view> spell_out(const TokenPages& tokens, Position start,
                                        std::string& text);

}  // namespace pds
