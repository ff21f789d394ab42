#include "baselines/imported/neighbor_file.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <unordered_map>
#include <utility>

#include "base/budget.hpp"
#include "base/io/delimited.hpp"
#include "base/table.hpp"
#include "base/text.hpp"
#include "baselines/key_match.hpp"
#include "baselines/ppmi/sparse_rows.hpp"
#include "corpus/pos.hpp"

namespace pds {
namespace {

using Cells = std::vector<std::string>;

constexpr std::size_t kMaxRowBytes = 65'536;

/// A row is one line: other tools leave the word `"` unquoted, and it must not swallow the next.
Cells cells_of(std::string_view line) {
  Cells cells = split_cells(line, '\t');
  for (std::string& cell : cells) {
    // The guard that keeps a word from being taken for a formula.
    if (cell.starts_with('\'') && tsv_field(cell.substr(1)) == cell) cell.erase(0, 1);
  }
  return cells;
}

std::optional<float> number_of(std::string_view cell) {
  const auto number = cell_number(cell);
  if (!number || !(std::abs(*number) < std::numeric_limits<float>::max())) return std::nullopt;
  return static_cast<float>(*number);
}

/// The contents of a file of neighbour lists.
struct KeyedLists {
  /// Every word of the file, in order of appearance; "word/POS" where there is a column `pos`.
  std::vector<std::string> keys;
  /// For each key, its neighbours' keys and scores. Without scores, rank r scores -r.
  std::vector<std::vector<SparseEntry>> neighbors;
};

struct ListColumns {
  std::size_t word = 0;
  std::size_t neighbor = 1;
  std::optional<std::size_t> score, rank, pos;
  /// The most cells of a row.
  std::size_t count = 2;
};

/// The columns that `cells` name, if they are a header.
std::optional<ListColumns> named_columns(const Cells& cells) {
  const auto find =
      [&](std::initializer_list<std::string_view> names) -> std::optional<std::size_t> {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (std::ranges::count(names, to_lower(cells[i])) > 0) return i;
    }
    return std::nullopt;
  };
  const auto word = find({"word", "word1", "target"});
  const auto neighbor = find({"neighbor", "neighbour", "word2"});
  if (!word || !neighbor) return std::nullopt;
  return ListColumns{*word,          *neighbor,     find({"score", "similarity", "cosine"}),
                     find({"rank"}), find({"pos"}), cells.size()};
}

class ListReader {
 public:
  ListReader(const std::filesystem::path& path, const Runtime& runtime)
      : lines_(path), runtime_(runtime) {}

  KeyedLists read() && {
    constexpr std::uint64_t kProgressLines = 10'000;
    Progress progress(runtime_, "reading neighbour lists", 0);
    for (std::string_view line; lines_.next(line);) {
      if (lines_.line_number() % kProgressLines == 0) progress.advance(kProgressLines);
      if (line.size() > kMaxRowBytes) {
        throw lines_.error(
            fmt::format("this row is longer than the limit of {} bytes; is this the right file?",
                        kMaxRowBytes));
      }
      const Cells cells = cells_of(line);
      if (cells.empty() || (cells.size() == 1 && cells[0].starts_with('#'))) continue;
      if (!columns_ && !find_columns(cells)) continue;
      add_row(cells);
    }
    if (lists_.keys.empty()) {
      throw Error("{}: no neighbours found; each row needs a word, a tab and a neighbour",
                  lines_.name());
    }
    if (titles_ > 0) {
      runtime_.observer->note(
          fmt::format("{}: took {} line(s) above the table as a title", lines_.name(), titles_));
    }
    if (columns_->score && rises_ && !falls_) {
      runtime_.observer->warning(fmt::format(
          "{}: the scores rise down every list, but higher means nearer; if they are ranks, name "
          "their column 'rank'",
          lines_.name()));
    }
    return std::move(lists_);
  }

 private:
  /// Whether `cells` are the first row of data.
  bool find_columns(const Cells& cells) {
    if (cells.size() == 1) {
      ++titles_;
      return false;
    }
    columns_ = named_columns(cells);
    if (columns_) return false;
    const bool lacks_neighbor = to_lower(cells[0]) == "word" && to_lower(cells[1]) == "score";
    if (lacks_neighbor || cells.size() > 3 || (cells.size() == 3 && !number_of(cells[2]))) {
      throw lines_.error(
          "expected a word, a neighbour and a score, or a header with the columns 'word' and "
          "'neighbor'");
    }
    columns_ = ListColumns{.count = cells.size()};
    if (cells.size() == 3) columns_->score = 2;
    return true;
  }

  void add_row(const Cells& cells) {
    if (cells.size() > columns_->count) {
      throw lines_.error(fmt::format("this row has {} cells, but the first has {}", cells.size(),
                                     columns_->count));
    }
    const std::string tag = columns_->pos ? tag_suffix(cells) : "";
    const std::uint32_t word = key_of(cell(cells, columns_->word, "word") + tag);
    const std::uint32_t neighbor = key_of(cell(cells, columns_->neighbor, "neighbour") + tag);
    std::vector<SparseEntry>& list = lists_.neighbors[word];
    float score = -static_cast<float>(list.size() + 1);
    if (columns_->score) {
      score = number(cells, *columns_->score, "score");
    } else if (columns_->rank) {
      score = -number(cells, *columns_->rank, "rank");
    }
    if (!list.empty()) {
      rises_ |= score > list.back().value;
      falls_ |= score < list.back().value;
    }
    grow(2 * sizeof(SparseEntry));
    list.push_back({neighbor, score});
  }

  /// The size of a compressed file says little, so the budget is asked every few megabytes. It
  /// must have room for a copy, which matching the keys with the targets makes.
  void grow(std::uint64_t bytes) {
    constexpr std::uint64_t kStep = 4 << 20;
    bytes_ += bytes;
    if (bytes_ % kStep >= bytes) return;
    require_memory(
        fmt::format("reading just the first {} lines of {}", lines_.line_number(), lines_.name()),
        kStep + bytes_ / 2, "keep fewer neighbours");
  }

  const std::string& cell(const Cells& cells, std::size_t column, std::string_view what) const {
    if (column >= cells.size() || cells[column].empty()) {
      throw lines_.error(fmt::format("the {} is missing from column {}; tabs separate the columns",
                                     what, column + 1));
    }
    return cells[column];
  }

  float number(const Cells& cells, std::size_t column, std::string_view what) const {
    const auto value = number_of(cell(cells, column, what));
    if (!value)
      throw lines_.error(fmt::format("the {} '{:.40}' is not a number", what, cells[column]));
    return *value;
  }

  std::string tag_suffix(const Cells& cells) const {
    if (*columns_->pos >= cells.size() || cells[*columns_->pos].empty()) return "";
    const std::string& tag = cells[*columns_->pos];
    for (int pos = 0; pos < kUniversalTags; ++pos) {
      const std::string_view name = pos_name(static_cast<Pos>(pos));
      if (tag == name || (tag.size() == name.size() && to_lower(tag) == to_lower(name))) {
        return fmt::format("/{}", name);
      }
    }
    throw lines_.error(
        fmt::format("'{:.40}' is not a Universal POS tag, such as VERB or NOUN", tag));
  }

  std::uint32_t key_of(const std::string& key) {
    const auto [place, added] = key_index_.try_emplace(key, lists_.keys.size());
    if (added) {
      constexpr std::uint64_t kBytesAKey = 256;
      grow(2 * key.size() + kBytesAKey);
      lists_.keys.push_back(key);
      lists_.neighbors.emplace_back();
    }
    return place->second;
  }

  LineReader lines_;
  const Runtime& runtime_;
  std::optional<ListColumns> columns_;
  KeyedLists lists_;
  std::unordered_map<std::string, std::uint32_t> key_index_;
  /// About what `lists_` and `key_index_` take.
  std::uint64_t bytes_ = 0;
  std::size_t titles_ = 0;
  bool rises_ = false;
  bool falls_ = false;
};

class ListedScores final : public Similarity {
 public:
  ListedScores(const KeyedLists& lists, const Vocabulary& vocabulary, const TargetSet& targets)
      : lists_(targets.size()), covered_(targets.size()) {
    const auto matches = match_keys(lists.keys, vocabulary, targets);
    std::vector<std::vector<TargetIndex>> targets_of(lists.keys.size());
    for (TargetIndex target = 0; target < size(); ++target) {
      covered_[target] = matches[target].has_value();
      if (matches[target]) targets_of[*matches[target]].push_back(target);
    }
    for (TargetIndex target = 0; target < size(); ++target) {
      if (!matches[target]) continue;
      for (const auto [key, score] : lists.neighbors[*matches[target]]) {
        for (const TargetIndex other : targets_of[key]) lists_[target].push_back({other, score});
      }
    }
  }

  std::size_t size() const override { return lists_.size(); }
  bool covers(TargetIndex target) const override { return covered_[target]; }

  void score_rows(std::span<const TargetIndex> rows, std::span<float> scores) const override {
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const auto row = scores.subspan(i * size(), size());
      std::ranges::fill(row, -std::numeric_limits<float>::infinity());
      for (const auto [other, score] : lists_[rows[i]]) row[other] = std::max(row[other], score);
    }
  }

 private:
  std::vector<std::vector<SparseEntry>> lists_;
  std::vector<bool> covered_;
};

}  // namespace

Similarities neighbor_file_similarities(const std::filesystem::path& path,
                                        const Vocabulary& vocabulary,
                                        std::span<const TargetSet> targets,
                                        const Runtime& runtime) {
  const KeyedLists lists = ListReader(path, runtime).read();
  Similarities similarities;
  for (const TargetSet& set : targets) {
    similarities.push_back(std::make_unique<ListedScores>(lists, vocabulary, set));
  }
  return similarities;
}

}  // namespace pds
