#include "corpus/readers/vertical_columns.hpp"

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/tag_sets.hpp"

namespace pds {
namespace {

/// How many of a column's cells are of each kind.
struct ColumnTally {
  int tags = 0;
  int universal_tags = 0;
  int numbers = 0;
  int given = 0;      ///< Not a sign for a missing lemma.
  int like_word = 0;  ///< Starting with the word's letter, as nearly all lemmas do.
  int same_word = 0;
  int suffixed = 0;
};

ColumnTally tally_column(std::span<const std::vector<std::string_view>> rows, std::size_t column) {
  ColumnTally tally;
  for (const auto& row : rows) {
    if (column >= row.size()) continue;
    tally.tags += parse_tag(row[column]) ? 1 : 0;
    tally.universal_tags += parse_pos(row[column]) ? 1 : 0;
    tally.numbers += parse_number<int>(row[column]) ? 1 : 0;
    const std::string lemma = to_lower(plain_lemma(row[column]));
    if (lemma.empty()) continue;
    const std::string word = to_lower(row[0]);
    ++tally.given;
    tally.like_word += word.starts_with(lemma[0]) ? 1 : 0;
    tally.same_word += word == lemma ? 1 : 0;
    tally.suffixed +=
        has_lempos_suffix(lemma) && !has_lempos_suffix(word) && !word.starts_with(lemma) ? 1 : 0;
  }
  return tally;
}

std::size_t tag_column(std::span<const ColumnTally> tallies, int rows) {
  // Universal tags need no converting, so they win if nearly every word has one.
  const auto rank = [&](std::size_t column) {
    const ColumnTally& tally = tallies[column];
    return std::tuple(10 * tally.universal_tags >= 9 * rows, tally.tags, -tally.like_word);
  };
  std::size_t best = VerticalColumns::kAbsent;
  for (std::size_t column = 1; column < tallies.size(); ++column) {
    if (tallies[column].tags == 0) continue;
    if (best == VerticalColumns::kAbsent || rank(column) > rank(best)) best = column;
  }
  return best;
}

std::size_t lemma_column(std::span<const ColumnTally> tallies, std::size_t tag) {
  // A column that only repeats the word in lower case is the last choice among those like it.
  const auto rank = [&](std::size_t column) {
    const ColumnTally& tally = tallies[column];
    if (column == tag || tally.given == 0) return 0;
    if (2 * tally.like_word > tally.given) return tally.same_word < tally.given ? 3 : 2;
    return tallies.size() == 3 && 2 * (tally.tags + tally.numbers) <= tally.given ? 1 : 0;
  };
  std::size_t best = VerticalColumns::kAbsent;
  for (std::size_t column = 1; column < tallies.size(); ++column) {
    if (rank(column) > (best == VerticalColumns::kAbsent ? 0 : rank(best))) best = column;
  }
  return best;
}

}  // namespace

bool has_lempos_suffix(std::string_view lemma) {
  return lemma.size() > 2 && lemma[lemma.size() - 2] == '-' && is_lower(lemma.back());
}

VerticalColumns choose_columns(std::span<const std::vector<std::string_view>> rows,
                               std::span<const std::string_view> names) {
  constexpr std::size_t kMostColumns = 64;
  std::size_t width = 0;
  for (const auto& row : rows) width = std::clamp(row.size(), width, kMostColumns);
  std::vector<ColumnTally> tallies;
  for (std::size_t column = 0; column < width; ++column)
    tallies.push_back(tally_column(rows, column));
  const auto declared = [&](std::initializer_list<std::string_view> wanted, std::size_t otherwise) {
    for (const std::string_view name : wanted) {
      // A slash after a name marks a column of sets.
      const auto found = std::ranges::find_if(
          names, [&](std::string_view given) { return given.substr(0, given.find('/')) == name; });
      if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    }
    return otherwise;
  };
  VerticalColumns columns;
  columns.word = declared({"word", "form"}, 0);
  columns.tag =
      declared({"upos", "pos", "tag", "xpos"}, tag_column(tallies, static_cast<int>(rows.size())));
  columns.lemma = declared({"lemma", "lempos"}, names.empty() ? lemma_column(tallies, columns.tag)
                                                              : VerticalColumns::kAbsent);
  columns.suffixed =
      columns.lemma < width && 2 * tallies[columns.lemma].suffixed > tallies[columns.lemma].given;
  return columns;
}

}  // namespace pds
