#include "corpus/broken_words.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

constexpr std::string_view kNotSign = "¬";
constexpr std::string_view kHyphens[] = {"-", "\u2010", "\u2011", "⸗", kNotSign};

bool is_all_letters(std::string_view word) {
  Skeleton skeleton;
  skeleton.assign(word);
  return std::ranges::all_of(skeleton.text, is_letter);
}

}  // namespace

bool ends_in_hyphen(std::string_view text) {
  return std::ranges::any_of(kHyphens,
                             [&](std::string_view sign) { return text.ends_with(sign); }) ||
         text.ends_with(kSoftHyphen);
}

std::optional<BrokenWord> BrokenWord::at_start_of(std::span<const std::string_view> words) {
  if (words.size() < 2) return std::nullopt;
  const auto gap = [&](std::size_t next) {
    const char* const end = words[next - 1].data() + words[next - 1].size();
    return std::string_view(end, std::max(end, words[next].data()));
  };
  if (gap(1) == " ") return std::nullopt;
  const bool hard =
      words.size() > 2 && gap(1).empty() && std::ranges::count(kHyphens, words[1]) > 0;
  const std::size_t right = hard ? 2 : 1;
  const std::string_view space = gap(right);
  const bool ends_line = space.find_first_of("\n\v\x1f") != std::string_view::npos &&
                         std::ranges::all_of(space, is_blank);
  const bool breaks = hard ? ends_line || space == " "
                      : words[0].ends_with(kSoftHyphen)
                          ? ends_line
                          : space.size() == 1 && space[0] == kPossibleBreak;
  if (!breaks || !is_all_letters(words[0]) || !is_all_letters(words[right])) return std::nullopt;
  return BrokenWord{words[0], hard ? words[1] : "", words[right]};
}

BrokenWord BrokenWord::from_source(std::string_view whole) {
  for (const std::string_view sign : kHyphens) {
    const std::size_t at = whole.find(sign);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = whole.substr(at + sign.size());
    return {whole.substr(0, at),
            whole.substr(at, sign.size()),
            {std::ranges::find_if_not(rest, is_blank), rest.end()}};
  }
  const std::size_t at = std::min(whole.find(kPossibleBreak), whole.size());
  return {whole.substr(0, at), whole.substr(at, 0), whole.substr(std::min(at + 1, whole.size()))};
}

bool BrokenWord::is_surely_one() const {
  return hyphen.empty() ? left.ends_with(kSoftHyphen) : hyphen == kNotSign;
}

bool BrokenWord::is_within_line() const {
  return std::string_view(left.data() + left.size() + hyphen.size(), right.data()) == " ";
}

Presumed BrokenWord::presumed() const {
  const bool starts_name = is_upper(stand_in_for(first_character(right))) &&
                           is_lower(stand_in_for(last_character(left)));
  // "pre- and post-war"
  if (hyphen.empty() || is_within_line() || starts_name ||
      is_any_of(right, {"and", "or", "und", "oder", "och", "og"}))
    return Presumed::kApart;
  return right.data()[-1] == kPossibleBreak ? Presumed::kOneWord : Presumed::kAsMostAre;
}

std::string BrokenWord::key(const Language& language) const {
  const auto lower = [&](std::string_view part) {
    // A part may hold a soft hyphen and its line end, which a source sentence has as a space.
    std::string letters(part);
    std::erase_if(letters, is_blank);
    return make_token(language.fold(letters), Pos::kNone);
  };
  return lower(left) + (hyphen.empty() ? " " : "- ") + lower(right);
}

}  // namespace pds
