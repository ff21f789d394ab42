#include "corpus/languages/tagger/splitting/pieces.hpp"

#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/languages/tagger/letters.hpp"
#include "corpus/spelling.hpp"

namespace pds {

void cut_into_pieces(std::string_view text, std::vector<TextPiece>& pieces) {
  thread_local Skeleton skeleton;
  skeleton.assign(text);
  const std::string_view kinds = skeleton.text;
  std::vector<std::string_view> words;
  pieces.clear();
  for (std::size_t begin = 0, end = 0; begin < kinds.size(); begin = end) {
    end = begin + 1;
    if (kinds[begin] == ' ') continue;
    while (is_alphanumeric(kinds[begin]) && end < kinds.size() && is_alphanumeric(kinds[end]))
      ++end;
    const std::uint32_t offset = skeleton.offsets[begin];
    TextPiece piece{text.substr(offset, skeleton.offsets[end] - offset), kinds[begin],
                    kinds[end - 1], static_cast<std::uint32_t>(end - begin),
                    begin == 0 || kinds[begin - 1] == ' '};
    if (!is_alphanumeric(piece.first) || piece.text.size() <= 2 * std::size_t{piece.length}) {
      pieces.push_back(piece);
      continue;
    }
    words.clear();
    split_unspaced(piece.text, words);
    for (const std::string_view word : words) {
      piece.text = word;
      piece.length = static_cast<std::uint32_t>(letter_count(word));
      pieces.push_back(piece);
      piece.follows_space = false;
    }
  }
}

}  // namespace pds
