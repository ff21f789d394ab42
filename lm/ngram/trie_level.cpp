#include "lm/ngram/trie_level.hpp"

#include <utility>

#include "base/memory.hpp"
#include "base/store/container.hpp"

namespace pds {

TrieLevel::TrieLevel(const Layout& layout, const Arrays& arrays, std::shared_ptr<const void> owner)
    : layout_(layout),
      arrays_(arrays),
      word_(arrays.words.data(), layout.word_bits, 0, layout.word_bits),
      owner_(std::move(owner)) {
  std::uint32_t used = 0;
  const auto next_field = [&](std::uint32_t bits) {
    const PackedField field(arrays.records.data(), layout.record_bits(), used, bits);
    used += bits;
    return field;
  };
  child_ = next_field(layout.child_bits);
  backoff_ = next_field(layout.backoff_bits);
  probability_ = next_field(layout.probability_bits);
  implied_ = next_field(layout.implied_bits);
}

std::uint64_t TrieLevel::bytes() const {
  return arrays_.words.size_bytes() + arrays_.records.size_bytes() +
         arrays_.child_bases.size_bytes() + arrays_.backoffs.size_bytes();
}

TrieLevel TrieLevel::in_huge_pages() const {
  struct Owned {
    BigVector<std::uint64_t> words, records;
    BigVector<NodeId> child_bases;
    BigVector<float> backoffs;
  };
  const auto copy = []<class T>(std::span<const T> values) {
    return BigVector<T>(values.begin(), values.end());
  };
  const auto owned =
      std::make_shared<Owned>(Owned{copy(arrays_.words), copy(arrays_.records),
                                    copy(arrays_.child_bases), copy(arrays_.backoffs)});
  return {layout_, {owned->words, owned->records, owned->child_bases, owned->backoffs}, owned};
}

void TrieLevel::write(ContainerWriter& writer, const std::string& name) const {
  writer.add_value(name + ".layout", layout_);
  writer.add(name + ".words", arrays_.words);
  writer.add(name + ".records", arrays_.records);
  writer.add(name + ".child_bases", arrays_.child_bases);
  writer.add(name + ".backoffs", arrays_.backoffs);
}

TrieLevel TrieLevel::read(const Container& container, const std::string& name) {
  const auto layout = container.read_value<Layout>(name + ".layout");
  const Arrays arrays{container.read<std::uint64_t>(name + ".words"),
                      container.read<std::uint64_t>(name + ".records"),
                      container.read<NodeId>(name + ".child_bases"),
                      container.read<float>(name + ".backoffs")};
  const std::uint32_t widest = std::max({layout.word_bits, layout.child_bits, layout.backoff_bits,
                                         layout.probability_bits, layout.implied_bits});
  container.require(
      widest <= 32 && layout.size < kNoNode &&
          arrays.words.size() == packed_length(layout.size, layout.word_bits) &&
          arrays.records.size() == packed_length(layout.size + 1, layout.record_bits()) &&
          arrays.child_bases.size() == layout.size / kBlock + 1 &&
          std::cmp_equal(std::bit_width(arrays.backoffs.size() - 1), layout.backoff_bits),
      "the sections of a level of the model disagree");
  return {layout, arrays, std::make_shared<Container>(container)};
}

}  // namespace pds
