#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/parallel.hpp"

namespace pds {

/// A set of the ids below some number: of tokens, lemmas, texts or pages.
class IdSet {
 public:
  explicit IdSet(std::size_t ids = 0) : ids_(ids), bits_((ids + 63) / 64) {}

  /// The ids in [first, end) that pass `test(id, worker)`.
  template <class Test>
  static IdSet of(std::size_t ids, std::size_t first, std::size_t end, int threads,
                  const Test& test) {
    constexpr std::size_t kIdsInTask = 1 << 16;
    IdSet set(ids);
    const std::size_t base = first - first % 64;
    parallel_blocks(end - base, kIdsInTask, threads, [&](std::size_t from, std::size_t to, int by) {
      for (std::size_t id = from == 0 ? first : base + from; id < base + to; ++id) {
        if (test(id, by)) set.add(id);
      }
    });
    return set;
  }

  bool has(std::size_t id) const { return (bits_[id / 64] >> id % 64 & 1) != 0; }
  void add(std::size_t id) { bits_[id / 64] |= std::uint64_t{1} << id % 64; }
  void remove(std::size_t id) { bits_[id / 64] &= ~(std::uint64_t{1} << id % 64); }

  // The other set is of as many ids.
  void operator|=(const IdSet& other) {
    for (std::size_t i = 0; i < bits_.size(); ++i) bits_[i] |= other.bits_[i];
  }
  void operator&=(const IdSet& other) {
    for (std::size_t i = 0; i < bits_.size(); ++i) bits_[i] &= other.bits_[i];
  }
  void invert() {
    for (std::uint64_t& bits : bits_) bits = ~bits;
    if (ids_ % 64 != 0) bits_.back() &= (std::uint64_t{1} << ids_ % 64) - 1;
  }

  std::size_t count() const {
    std::size_t sum = 0;
    for (const std::uint64_t bits : bits_) sum += bits == 0 ? 0 : std::popcount(bits);
    return sum;
  }
  /// In rising order.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t i = 0; i < bits_.size(); ++i) {
      for (std::uint64_t rest = bits_[i]; rest != 0; rest &= rest - 1)
        visit(static_cast<std::uint32_t>(i * 64 + std::countr_zero(rest)));
    }
  }

 private:
  std::size_t ids_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace pds
