#include "similarity/masked/word_vectors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace pds {

void SlotCoding::pack(std::span<const float> vector, std::span<float> packed) const {
  if (exact != 0) {
    std::ranges::copy(vector, packed.begin());
    return;
  }
  float largest = std::numeric_limits<float>::min();
  for (const float value : vector) largest = std::max(largest, std::abs(value));
  packed[0] = largest / 127;
  auto* bytes = reinterpret_cast<unsigned char*>(&packed[1]);
  for (std::size_t i = 0; i < dimensions; ++i)
    bytes[i] = static_cast<unsigned char>(std::lround(vector[i] / packed[0]));
}

void SlotCoding::unpack(std::span<const float> packed, float* vector) const {
  if (exact != 0) {
    std::copy_n(packed.begin(), dimensions, vector);
    return;
  }
  const auto* bytes = reinterpret_cast<const unsigned char*>(&packed[1]);
  for (std::size_t i = 0; i < dimensions; ++i)
    vector[i] = packed[0] * static_cast<float>(static_cast<std::int8_t>(bytes[i]));
}

std::vector<float> mean_vector(SlotCoding coding, std::span<const float> packed) {
  const std::size_t count = packed.size() / coding.length();
  std::vector<float> mean(coding.dimensions);
  std::vector<float> one(coding.dimensions);
  for (std::size_t slot = 0; slot < count; ++slot) {
    coding.unpack(packed.subspan(slot * coding.length()), one.data());
    for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += one[i] / static_cast<float>(count);
  }
  return mean;
}

WordVectors::WordVectors(SlotCoding coding, std::vector<Lists> lists)
    : coding_(coding), starts_{0}, lists_(std::move(lists)) {
  for (const Lists& word : lists_) {
    starts_.push_back(starts_.back() + word.positions.size());
    cut_.push_back(word.outputs.is_cut ? 1 : 0);
  }
}

WordVectors::WordVectors(const Container& file)
    : coding_(file.read_value<SlotCoding>("masked.coding")), file_(file) {
  constexpr std::uint32_t kMostDimensions = 1 << 20;
  const auto starts = file.read<std::uint64_t>("masked.starts");
  starts_.assign(starts.begin(), starts.end());
  const auto cut = file.read<std::uint8_t>("masked.cut");
  cut_.assign(cut.begin(), cut.end());
  file.require(starts.size() == cut.size() + 1 && std::ranges::is_sorted(starts) &&
                   starts.back() == file.read<Position>("masked.positions").size() &&
                   coding_.dimensions > 0 && coding_.dimensions <= kMostDimensions,
               "the slots do not fit their words");
}

void WordVectors::write(ContainerWriter& writer) const {
  std::vector<Position> positions;
  for (WordId word = 0; word < size(); ++word) {
    const OfWord vectors = of(word);
    if (vectors.positions.empty()) continue;
    positions.insert(positions.end(), vectors.positions.begin(), vectors.positions.end());
    std::vector<float> both(vectors.slots.begin(), vectors.slots.end());
    both.insert(both.end(), vectors.outputs.begin(), vectors.outputs.end());
    writer.add(fmt::format("masked.{}", word), both);
  }
  writer.add_value("masked.coding", coding_);
  writer.add("masked.cut", cut_);
  writer.add("masked.starts", starts_);
  writer.add("masked.positions", positions);
}

WordVectors::OfWord WordVectors::of(WordId word) const {
  if (!file_) return {lists_[word].positions, lists_[word].slots, lists_[word].outputs.rows};
  const std::size_t count = starts_[word + 1] - starts_[word];
  if (count == 0) return {};
  const auto both = file_->read<float>(fmt::format("masked.{}", word));
  const std::size_t slots = count * coding_.length();
  file_->require(slots < both.size() && (both.size() - slots) % (coding_.dimensions + 1) == 0,
                 "a word's vectors are cut short");
  return {file_->read<Position>("masked.positions").subspan(starts_[word], count),
          both.first(slots), both.subspan(slots)};
}

}  // namespace pds
