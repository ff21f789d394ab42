#include "corpus/broken_words.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::string_view kUnicodeHyphen = "\u2010";

bool is_all_letters(std::string_view word) {
  Skeleton skeleton;
  skeleton.assign(word);
  return std::ranges::all_of(skeleton.text, is_letter);
}

}  // namespace

std::optional<BrokenWord> BrokenWord::at_start_of(std::span<const std::string_view> words) {
  if (words.size() < 2) return std::nullopt;
  const auto gap = [&](std::size_t next) {
    return std::string_view(words[next - 1].data() + words[next - 1].size(), words[next].data());
  };
  const bool hard =
      words.size() > 2 && (words[1] == "-" || words[1] == kUnicodeHyphen) && gap(1).empty();
  if (!hard && !words[0].ends_with(kSoftHyphen)) return std::nullopt;
  const std::size_t right = hard ? 2 : 1;
  const bool at_line_end =
      gap(right).find('\n') != std::string_view::npos && trim(gap(right)).empty();
  if (!at_line_end || !is_all_letters(words[0]) || !is_all_letters(words[right]))
    return std::nullopt;
  return BrokenWord{words[0], hard ? words[1] : "", words[right]};
}

BrokenWord BrokenWord::from_source(std::string_view whole) {
  const std::size_t hyphen = std::min({whole.find('-'), whole.find(kUnicodeHyphen), whole.size()});
  const std::string_view rest = whole.substr(hyphen);
  const std::string_view mark = rest.substr(0, rest.starts_with('-') ? 1 : kUnicodeHyphen.size());
  return {whole.substr(0, hyphen), mark, trim(rest.substr(mark.size()))};
}

std::string BrokenWord::key(const Language& language) const {
  const auto lower = [&](std::string_view part) {
    // A part may hold a soft hyphen and its line end, which a source sentence has as a space.
    std::string letters(part);
    std::erase_if(letters, is_blank);
    return make_token(language.fold(letters), Pos::kNone);
  };
  return lower(left) + "- " + lower(right);
}

}  // namespace pds
