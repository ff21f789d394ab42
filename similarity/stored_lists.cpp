#include "similarity/stored_lists.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace pds {
namespace {

constexpr std::size_t kListsPerBlock = 64;

std::string list_block_name(std::size_t word) {
  return fmt::format("neighbors.{}", word / kListsPerBlock);
}

}  // namespace

void write_lists(ContainerWriter& writer, std::span<const std::vector<StoredNeighbor>> lists) {
  std::vector<std::uint64_t> starts = {0};
  std::vector<StoredNeighbor> block;
  for (std::size_t word = 0; word < lists.size(); ++word) {
    block.insert(block.end(), lists[word].begin(), lists[word].end());
    starts.push_back(starts.back() + lists[word].size());
    if ((word + 1) % kListsPerBlock != 0 && word + 1 < lists.size()) continue;
    writer.add(list_block_name(word), block);
    block.clear();
  }
  writer.add("neighbors.starts", starts);
}

StoredLists::StoredLists(const Container& index, std::size_t vocabulary_size)
    : index_(index), starts_(index.read<std::uint64_t>("neighbors.starts")) {
  index.require(starts_.size() == vocabulary_size + 1 && std::ranges::is_sorted(starts_),
                "the lists do not fit the vocabulary");
}

std::span<const StoredNeighbor> StoredLists::of(WordId word) const {
  const auto block = index_.read<StoredNeighbor>(list_block_name(word));
  const std::uint64_t first = starts_[word - word % kListsPerBlock];
  index_.require(starts_[word + 1] - first <= block.size(), "a list is cut short");
  const auto list = block.subspan(starts_[word] - first, starts_[word + 1] - starts_[word]);
  index_.require(
      std::ranges::all_of(list, [&](const auto& entry) { return entry.word < starts_.size() - 1; }),
      "a list has an unknown word");
  return list;
}

std::span<const std::uint8_t> StoredLists::bytes_of(WordId word, std::string_view section) const {
  if (!index_.has(section)) return {};
  const auto all = index_.read<std::uint8_t>(section);
  if (all.empty()) return {};
  index_.require(all.size() == starts_.back(), "a section does not fit the lists");
  return all.subspan(starts_[word], starts_[word + 1] - starts_[word]);
}

}  // namespace pds
