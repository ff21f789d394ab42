#include "lm/ngram/dense_level.hpp"

#include <utility>

#include "base/memory.hpp"
#include "base/store/container.hpp"

namespace pds {

DenseLevel::DenseLevel(const Layout& layout, const Arrays& arrays,
                       std::shared_ptr<const void> owner)
    : layout_(layout),
      arrays_(arrays),
      probability_(arrays.records.data(), layout.probability_bits + layout.implied_bits, 0,
                   layout.probability_bits),
      implied_(arrays.records.data(), layout.probability_bits + layout.implied_bits,
               layout.probability_bits, layout.implied_bits),
      owner_(std::move(owner)) {}

std::uint64_t DenseLevel::bytes() const {
  return arrays_.heads.size_bytes() + arrays_.bodies.size_bytes() + arrays_.records.size_bytes() +
         arrays_.probabilities.size_bytes() + arrays_.backoffs.size_bytes();
}

DenseLevel DenseLevel::in_huge_pages() const {
  struct Owned {
    BigVector<std::uint64_t> heads;
    BigVector<std::uint8_t> bodies;
    BigVector<std::uint64_t> records;
    BigVector<float> probabilities, backoffs;
  };
  const auto copy = []<class T>(std::span<const T> values) {
    BigVector<T> copied(values.size());
    std::ranges::copy(values, copied.begin());
    return copied;
  };
  const auto owned = std::make_shared<Owned>(
      Owned{copy(arrays_.heads), copy(arrays_.bodies), copy(arrays_.records),
            copy(arrays_.probabilities), copy(arrays_.backoffs)});
  return {layout_,
          {owned->heads, owned->bodies, owned->records, owned->probabilities, owned->backoffs},
          owned};
}

void DenseLevel::write(ContainerWriter& writer, const std::string& name) const {
  writer.add_value(name + ".layout", layout_);
  writer.add(name + ".heads", arrays_.heads);
  writer.add(name + ".bodies", arrays_.bodies);
  writer.add(name + ".records", arrays_.records);
  writer.add(name + ".probabilities", arrays_.probabilities);
  writer.add(name + ".backoffs", arrays_.backoffs);
}

DenseLevel DenseLevel::read(const Container& container, const std::string& name) {
  const auto layout = container.read_value<Layout>(name + ".layout");
  const Arrays arrays{container.read<std::uint64_t>(name + ".heads"),
                      container.read<std::uint8_t>(name + ".bodies"),
                      container.read<std::uint64_t>(name + ".records"),
                      container.read<float>(name + ".probabilities"),
                      container.read<float>(name + ".backoffs")};
  const std::size_t last_head = std::size_t{layout.size / kBlock} * layout.head_words;
  container.require(
      layout.size < kNoNode && layout.probability_bits <= 32 && layout.implied_bits <= 1 &&
          (layout.head_words == Head::kWords || layout.head_words == Head::kLeafWords) &&
          arrays.heads.size() == last_head + layout.head_words &&
          arrays.bodies.size() >= (arrays.heads[last_head] >> Head::kBodyStart) + kSpareBytes &&
          arrays.records.size() ==
              packed_length(layout.size, layout.probability_bits + layout.implied_bits) &&
          !arrays.backoffs.empty(),
      "the sections of a level of the model disagree");
  return {layout, arrays, std::make_shared<Container>(container)};
}

}  // namespace pds
