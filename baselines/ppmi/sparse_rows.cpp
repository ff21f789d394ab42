#include "baselines/ppmi/sparse_rows.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"

namespace pds {
namespace {

/// The bounds of `blocks` runs of rows, with about as many entries each.
std::vector<std::size_t> even_blocks(std::span<const SparseRow> rows, std::size_t blocks) {
  std::uint64_t total = 0;
  for (const SparseRow row : rows) total += row.size();
  std::vector<std::size_t> bounds = {0};
  std::size_t row = 0;
  for (std::uint64_t entries = 0; bounds.size() < blocks; bounds.push_back(row)) {
    while (entries < total * bounds.size() / blocks) entries += rows[row++].size();
  }
  bounds.push_back(rows.size());
  return bounds;
}

}  // namespace

SparseRows SparseRows::transpose(std::span<const SparseRow> rows, std::size_t columns,
                                 int threads) {
  // A counting sort, in which each block of rows has its own place in every column. Blocks are
  // placed in order, so the result does not depend on their number, which is capped because each
  // holds a counter for every column.
  const std::vector<std::size_t> bounds = even_blocks(rows, std::min(threads, 16));
  std::vector<std::vector<std::uint64_t>> places(bounds.size() - 1);
  const auto for_each_entry = [&](const auto& visit) {
    parallel_for(places.size(), threads, [&](std::size_t block, int) {
      places[block].resize(columns);
      std::uint64_t* const place = places[block].data();
      for (std::size_t row = bounds[block], end = bounds[block + 1]; row < end; ++row) {
        for (const auto [column, value] : rows[row]) {
          visit(place[column], SparseEntry{static_cast<std::uint32_t>(row), value});
        }
      }
    });
  };
  for_each_entry([](std::uint64_t& count, SparseEntry) { ++count; });

  SparseRows result;
  result.starts_.reserve(columns + 1);
  std::uint64_t total = 0;
  for (std::size_t column = 0; column < columns; ++column) {
    for (auto& place : places) total += std::exchange(place[column], std::uint64_t{total});
    result.starts_.push_back(total);
  }
  result.entries_.resize(total);
  for_each_entry(
      [&](std::uint64_t& place, SparseEntry entry) { result.entries_[place++] = entry; });
  return result;
}

void SparseRows::add_row(SparseRow row) {
  entries_.resize(entries_.size() + row.size());
  std::ranges::copy(row, entries_.data() + starts_.back());
  starts_.push_back(entries_.size());
}

}  // namespace pds
