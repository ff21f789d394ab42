#include "eval/pairs/word_pairs.hpp"

#include <algorithm>

#include "base/io/delimited.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "eval/pairs/pair_layout.hpp"

namespace pds {
namespace {

constexpr std::size_t kMaxPairs = 1'000'000;
constexpr std::size_t kMaxRowBytes = 10'000;

/// A row of the file, with its words as they are written.
struct WrittenPair {
  std::string first;
  std::string second;
  double gold;
  /// From the column of parts of speech.
  std::optional<Pos> pos;
  std::uint64_t line;
};

/// None for a row that has only an index or a remark.
std::optional<WrittenPair> parse_row(const Record& row, const PairLayout& layout,
                                     std::string_view file) {
  const auto error = [&](std::string_view message) { return error_at(file, row.line, message); };
  const auto cell = [&](std::size_t column) {
    std::string text = column < row.cells.size() ? row.cells[column] : "";
    std::ranges::replace(text, '\n', ' ');
    return text;
  };
  WrittenPair pair{cell(layout.first), cell(layout.second), 0, std::nullopt, row.line};
  const std::string score = cell(layout.score);
  if (pair.first.empty() && pair.second.empty() && score.empty()) return std::nullopt;

  const auto gold = cell_number(score);
  if (!gold) {
    throw error(fmt::format(
        "{} in column {}; give the pair a score, or start the line with # to leave it out",
        score.empty() ? "the score is missing" : fmt::format("'{}' is not a score", score),
        layout.score + 1));
  }
  pair.gold = *gold;
  if (row.cells.size() > layout.columns) {
    throw error(fmt::format(
        "{} cells where {} were expected; put quotes round a cell that holds the separator",
        row.cells.size(), layout.columns));
  }
  if (split_token(pair.first).lemma.empty() || split_token(pair.second).lemma.empty()) {
    throw error("a word is missing; add it, or start the line with # to leave it out");
  }
  if (layout.pos) pair.pos = parse_pos_cell(cell(*layout.pos));
  if (layout.pos && !pair.pos) {
    throw error(fmt::format("'{}' is not a part of speech; use N, V, A, R or a Universal POS tag",
                            cell(*layout.pos)));
  }
  return pair;
}

std::vector<WrittenPair> read_rows(LineReader& lines, Observer& observer) {
  RecordReader records(lines, {.max_bytes = kMaxRowBytes, .comments = true});
  const PairLayout layout = find_pair_layout(records, lines.name());
  records.set_separator(layout.separator);
  std::vector<WrittenPair> rows;
  Record record;
  for (std::size_t index = 0; records.next(record); ++index) {
    if (index < layout.start) continue;
    if (index == layout.start && index > 0 && !layout.named) {
      observer.note(fmt::format(
          "{}: the pairs start at line {}; what is above is taken for a title or a header",
          lines.name(), record.line));
    }
    if (auto row = parse_row(record, layout, lines.name())) rows.push_back(std::move(*row));
    if (rows.size() > kMaxPairs) {
      throw error_at(lines.name(), record.line,
                     fmt::format("more than the limit of {} pairs; split the file", kMaxPairs));
    }
  }
  return rows;
}

/// "cat-n", "cat.n", "cat_NOUN" or "cat/n".
TaggedLemma split_suffix(std::string_view word) {
  const std::size_t mark = word.find_last_of("-._/#");
  if (mark == 0 || mark == std::string_view::npos) return {word, Pos::kNone};
  const auto pos = parse_pos_cell(word.substr(mark + 1));
  return pos ? TaggedLemma{word.substr(0, mark), *pos} : TaggedLemma{word, Pos::kNone};
}

std::vector<WordPair> split_tags(const std::vector<WrittenPair>& rows, std::string_view file,
                                 Observer& observer) {
  // "vitamin-a" is a word, so suffixes are tags only in a file where most pairs have two.
  const std::size_t suffixed = std::ranges::count_if(rows, [](const WrittenPair& row) {
    return split_suffix(row.first).pos != Pos::kNone && split_suffix(row.second).pos != Pos::kNone;
  });
  const auto split_word = 2 * suffixed > rows.size() ? split_suffix : split_token;
  std::vector<WordPair> pairs;
  for (const WrittenPair& row : rows) {
    const TaggedLemma first = split_word(row.first);
    const TaggedLemma second = split_word(row.second);
    if ((first.pos == Pos::kNone) != (second.pos == Pos::kNone)) {
      throw error_at(file, row.line,
                     "only one of the two words has a tag; give both one, or neither");
    }
    if (first.pos != second.pos) continue;
    pairs.push_back(
        {to_lower(first.lemma), to_lower(second.lemma), row.gold, row.pos.value_or(first.pos)});
  }
  if (pairs.size() < rows.size()) {
    observer.warning(
        fmt::format("{}: left out {} of the {} pairs, whose words have different tags; only words "
                    "of one part of speech are compared",
                    file, rows.size() - pairs.size(), rows.size()));
  }
  return pairs;
}

}  // namespace

std::vector<WordPair> read_word_pairs(const std::filesystem::path& path, std::optional<Pos> pos,
                                      Observer& observer) {
  LineReader reader(path);
  std::vector<WordPair> pairs = split_tags(read_rows(reader, observer), reader.name(), observer);
  if (pos) {
    std::erase_if(pairs,
                  [&](const WordPair& pair) { return pair.pos != Pos::kNone && pair.pos != *pos; });
    for (WordPair& pair : pairs) pair.pos = *pos;
  }
  if (pairs.empty()) {
    throw Error("{}: there are no {} pairs in the file", reader.name(),
                pos ? pos_name(*pos) : "word");
  }
  return pairs;
}

}  // namespace pds
