#include "baselines/sparse_rows.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"

namespace pds {

SparseRows SparseRows::transpose(std::span<const SparseRow> rows, std::size_t columns,
                                 int threads) {
  // A counting sort, in which each block of rows has its own place in every column.
  const std::size_t block = rows.size() / std::min(threads, 16) + 1;
  std::vector<std::vector<std::uint64_t>> places((rows.size() + block - 1) / block,
                                                 std::vector<std::uint64_t>(columns));
  const auto for_each_entry = [&](const auto& visit) {
    parallel_blocks(rows.size(), block, threads, [&](std::size_t begin, std::size_t end, int) {
      std::uint64_t* const place = places[begin / block].data();
      for (std::size_t row = begin; row < end; ++row) {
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
