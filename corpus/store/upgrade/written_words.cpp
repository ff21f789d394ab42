#include "corpus/store/upgrade/written_words.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "base/fingerprint.hpp"
#include "base/text.hpp"
#include "corpus/broken_words.hpp"
#include "corpus/characters.hpp"
#include "corpus/languages/language.hpp"
#include "corpus/spelling.hpp"

namespace pds {
namespace {

using Views = std::vector<std::string_view>;

/// Beyond so many pairs of a token and a word, no anchors are sought.
constexpr std::size_t kMostPairs = 1 << 20;

/// What a word's lemma may be under any of the tags, its own spelling included.
std::vector<std::string> lemmas_of(std::string_view word, std::span<const Pos> tags,
                                   const Language& language) {
  const std::string form = language.fold(word);
  std::vector<std::string> lemmas = {make_token(form, Pos::kNone)};
  for (const Pos pos : tags) {
    for (const std::string& token : language.tokens(form, pos))
      lemmas.emplace_back(split_token(token).lemma);
  }
  return lemmas;
}

/// For each lemma, the word that it has in every longest common subsequence of the two, if any.
std::vector<std::optional<std::size_t>> anchors_of(const Views& lemmas, const Views& words,
                                                   const Language& language) {
  constexpr Pos kInflected[] = {Pos::kNoun, Pos::kVerb, Pos::kAdj,
                                Pos::kAdv,  Pos::kPart, Pos::kDet};
  const std::size_t rows = lemmas.size();
  const std::size_t columns = words.size();
  std::vector<std::optional<std::size_t>> anchors(rows);
  if (rows * columns > kMostPairs) return anchors;
  std::vector<std::vector<std::string>> possible;
  for (const std::string_view word : words)
    possible.push_back(lemmas_of(word, kInflected, language));
  const auto match = [&](std::size_t i, std::size_t j) {
    return std::ranges::count(possible[j], lemmas[i]) > 0 ? 1 : 0;
  };
  // The most matches among the first i lemmas and j words, and among the others.
  std::vector before(rows + 1, std::vector<int>(columns + 1));
  auto after = before;
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      before[i + 1][j + 1] =
          std::max({before[i][j + 1], before[i + 1][j], before[i][j] + match(i, j)});
      const std::size_t k = rows - 1 - i;
      const std::size_t l = columns - 1 - j;
      after[k][l] = std::max({after[k + 1][l], after[k][l + 1], after[k + 1][l + 1] + match(k, l)});
    }
  }
  for (std::size_t i = 0; i < rows; ++i) {
    std::vector<std::size_t> best;
    bool can_be_skipped = false;
    for (std::size_t j = 0; j <= columns; ++j) {
      can_be_skipped |= before[i][j] + after[i + 1][j] == after[0][0];
      if (j < columns && match(i, j) == 1 && before[i][j] + 1 + after[i + 1][j + 1] == after[0][0])
        best.push_back(j);
    }
    if (best.size() == 1 && !can_be_skipped) anchors[i] = best.front();
  }
  return anchors;
}

/// Whether a word may end just before `at`.
bool is_word_break(std::string_view text, std::size_t at) {
  const auto is_inner = [](char byte) { return is_alphanumeric(byte) || !is_ascii(byte); };
  return at == 0 || at == text.size() || !is_inner(text[at - 1]) || !is_inner(text[at]);
}

/// Places the lemmas between two anchors in the text between them: those that it spells at either
/// end, and then the others if each has a run between spaces to itself.
void place_in_gap(std::span<const std::string_view> lemmas, std::string_view gap,
                  std::span<std::string_view> places) {
  const auto spells = [&](std::size_t begin, std::string_view lemma) {
    return lemma.size() <= gap.size() && ascii_lower(gap.substr(begin, lemma.size())) == lemma &&
           is_word_break(gap, begin) && is_word_break(gap, begin + lemma.size());
  };
  std::size_t first = 0;
  std::size_t end = lemmas.size();
  for (gap = trim(gap); first < end && spells(0, lemmas[first]); ++first) {
    places[first] = gap.substr(0, lemmas[first].size());
    gap = trim(gap.substr(lemmas[first].size()));
  }
  for (; first < end && spells(gap.size() - lemmas[end - 1].size(), lemmas[end - 1]); --end) {
    places[end - 1] = gap.substr(gap.size() - lemmas[end - 1].size());
    gap = trim(gap.substr(0, gap.size() - lemmas[end - 1].size()));
  }
  const Views runs = split_words(gap);
  if (runs.size() == end - first) std::ranges::copy(runs, places.subspan(first).begin());
}

Views realign(std::string_view text, const Views& words, const Views& lemmas,
              const Language& language) {
  const auto anchors = anchors_of(lemmas, words, language);
  Views places;
  const char* from = text.data();
  for (std::size_t i = 0; i <= lemmas.size(); ++i) {
    if (i < lemmas.size() && !anchors[i]) continue;
    const std::string_view anchor =
        i < lemmas.size() ? words[*anchors[i]] : text.substr(text.size());
    const std::size_t first = places.size();
    places.resize(i, std::string_view(from, from));
    place_in_gap(std::span(lemmas).subspan(first, i - first), {from, std::max(from, anchor.data())},
                 std::span(places).subspan(first));
    if (i < lemmas.size()) places.push_back(anchor);
    from = anchor.data() + anchor.size();
  }
  return places;
}

}  // namespace

std::optional<OldSentence> OldSentence::parse(std::string_view record) {
  const std::size_t space = record.find(' ');
  if (space == std::string_view::npos) return std::nullopt;
  const std::string_view list = record.substr(0, space);
  const std::string_view text = record.substr(space + 1);
  OldSentence sentence{std::string(text), {}};
  std::ranges::replace(sentence.text, '\n', ' ');
  const auto add = [&](std::int64_t begin, std::size_t size, bool broken) {
    sentence.places.push_back(
        {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(size), broken});
  };
  if (list == "=") {
    for (const std::string_view word : split_words(text))
      add(word.data() - text.data(), word.size(), false);
  }
  if (!list.starts_with(',')) return sentence;
  std::int64_t end = -1;
  for (std::string_view item : split(list.substr(1), ',')) {
    const bool broken = item.ends_with('-');
    if (broken) item.remove_suffix(1);
    const std::size_t colon = item.find(':');
    const auto gap = colon == std::string_view::npos ? 1 : parse_number<int>(item.substr(0, colon));
    const auto size = parse_number<std::uint32_t>(item.substr(colon + 1));
    if (!gap || !size || end + *gap < 0 || end + *gap + *size > std::ssize(text))
      return std::nullopt;
    add(end + *gap, *size, broken);
    end += *gap + std::int64_t{*size};
  }
  return sentence;
}

Views WrittenWords::split_again(const OldSentence& sentence) const {
  if (sentence.places.empty()) return preprocessor_.words(sentence.text);
  Views words;
  for (const auto& [begin, size, broken] : sentence.places) {
    words.push_back(std::string_view(sentence.text).substr(begin, size));
    if (!broken) continue;
    const BrokenWord word = BrokenWord::from_source(words.back());
    if (preprocessor_.keeps_whole(word)) continue;
    words.pop_back();
    words.insert(words.end(), {word.left, word.hyphen, word.right});
  }
  return words;
}

/// A quick test, which a run of words that has slipped against its tokens will hardly pass.
bool WrittenWords::may_be(std::string_view word, WordId token) {
  const std::string& spelling = vocabulary_.token(token);
  if (word.empty()) return false;
  if (to_ascii_lower(word[0]) == to_ascii_lower(spelling[0]) || spelling.starts_with(kRareLemma))
    return true;
  const std::uint64_t pair = fingerprint(word, token);
  if (irregular_.contains(pair)) return true;
  const Language& language = preprocessor_.language();
  const auto [lemma, pos] = split_token(spelling);
  if (!language.needs_context(word) &&
      std::ranges::count(lemmas_of(word, {&pos, 1}, language), lemma) == 0)
    return false;
  irregular_.insert(pair);
  return true;
}

Views WrittenWords::find(const OldSentence& sentence, std::span<const WordId> tokens) {
  Views words = split_again(sentence);
  const auto fits = [&](std::string_view word, WordId token) {
    return !sentence.places.empty() || may_be(word, token);
  };
  if (std::ranges::equal(words, tokens, fits)) return words;
  Views lemmas;
  for (const WordId token : tokens) lemmas.push_back(vocabulary_.lemma(token));
  return realign(sentence.text, words, lemmas, preprocessor_.language());
}

}  // namespace pds
