#include "eval/word_pairs.hpp"

#include <algorithm>

#include "base/io/delimited.hpp"
#include "base/io/line_reader.hpp"
#include "base/text.hpp"
#include "eval/pair_layout.hpp"

namespace pds {
namespace {

constexpr std::size_t kMaxPairs = 1'000'000;
constexpr std::size_t kMaxLineBytes = 10'000;
/// So many lines decide the layout.
constexpr std::size_t kLayoutLines = 500;

/// The next line that is neither a comment nor an empty row.
bool next_row(LineReader& reader, NumberedLine& row) {
  for (std::string_view line; reader.next(line);) {
    if (line.size() > kMaxLineBytes) {
      throw reader.error(fmt::format(
          "a line of more than {} bytes; a word-pair file has one pair a line", kMaxLineBytes));
    }
    if (line.find_first_not_of(" \t,;\"") == std::string_view::npos) continue;
    if (trim(line).starts_with('#')) continue;
    row = {reader.line_number(), std::string(line)};
    return true;
  }
  return false;
}

WordPair parse_pair(const NumberedLine& line, const PairLayout& layout, std::string_view file) {
  const auto error = [&](std::string_view message) { return error_at(file, line.number, message); };
  const std::vector<std::string> cells = split_cells(line.text, layout.separator);
  const auto cell = [&](std::size_t column) {
    return column < cells.size() ? std::string_view(cells[column]) : std::string_view();
  };

  const auto score = cell_number(cell(layout.score));
  if (!score) {
    throw error(fmt::format(
        "{} in column {}; give the pair a score, or start the line with # to leave it out",
        cell(layout.score).empty() ? "the score is missing"
                                   : fmt::format("'{}' is not a score", cell(layout.score)),
        layout.score + 1));
  }
  if (cells.size() > layout.columns) {
    throw error(fmt::format(
        "{} cells where {} were expected; put quotes round a cell that holds the separator",
        cells.size(), layout.columns));
  }
  const TaggedLemma first = split_token(cell(layout.first));
  const TaggedLemma second = split_token(cell(layout.second));
  if (first.lemma.empty() || second.lemma.empty()) {
    throw error("a word is missing; add it, or start the line with # to leave it out");
  }
  if (first.pos != second.pos) {
    throw error("the two words have different tags; only words of one part of speech are compared");
  }
  const auto pos = layout.pos ? parse_pos_cell(cell(*layout.pos)) : first.pos;
  if (!pos) {
    throw error(fmt::format("'{}' is not a part of speech; use N, V, A, R or a Universal POS tag",
                            cell(*layout.pos)));
  }
  return {to_lower(first.lemma), to_lower(second.lemma), *score, *pos};
}

}  // namespace

std::vector<WordPair> read_word_pairs(const std::filesystem::path& path, std::optional<Pos> pos,
                                      Observer& observer) {
  LineReader reader(path);
  NumberedLine line;
  std::vector<NumberedLine> head;
  while (head.size() < kLayoutLines && next_row(reader, line)) head.push_back(line);
  if (head.empty()) throw Error("{}: there are no word pairs in the file", reader.name());
  const PairLayout layout = find_pair_layout(head, reader.name());
  if (layout.start > 0 && !layout.named) {
    observer.note(
        fmt::format("{}: the pairs start at line {}; what is above has no score, and is taken for "
                    "a title or a header",
                    reader.name(), head[layout.start].number));
  }

  std::vector<WordPair> pairs;
  for (const NumberedLine& row : std::span(head).subspan(layout.start)) {
    pairs.push_back(parse_pair(row, layout, reader.name()));
  }
  while (next_row(reader, line)) {
    if (pairs.size() == kMaxPairs) {
      throw reader.error(fmt::format("more than {} pairs; split the file", kMaxPairs));
    }
    pairs.push_back(parse_pair(line, layout, reader.name()));
  }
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
