#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

// Arrays of fixed-width records whose fields take any number of bits up to 32.
namespace pds {

static_assert(std::endian::native == std::endian::little, "stored models are little-endian");

/// The 64-bit words that hold `count` records, with a spare one so that no read runs past the end.
constexpr std::size_t packed_length(std::uint64_t count, std::uint32_t record_bits) {
  return (count * record_bits + 63) / 64 + 1;
}

/// Reads one field of every record.
class PackedField {
 public:
  PackedField() = default;
  PackedField(const std::uint64_t* records, std::uint32_t record_bits, std::uint32_t first_bit,
              std::uint32_t bits)
      : bytes_(reinterpret_cast<const std::byte*>(records)),
        record_bits_(record_bits),
        first_bit_(first_bit),
        mask_(static_cast<std::uint32_t>((std::uint64_t{1} << bits) - 1)) {}

  std::uint32_t operator[](std::uint64_t index) const {
    const std::uint64_t bit = index * record_bits_ + first_bit_;
    std::uint64_t window;
    std::memcpy(&window, bytes_ + bit / 8, sizeof window);
    return static_cast<std::uint32_t>(window >> (bit % 8)) & mask_;
  }
  // GCC takes a function that only prefetches for one without effect, unless it is inlined first.
  [[gnu::always_inline]] void prefetch(std::uint64_t index, std::size_t byte = 0) const {
    __builtin_prefetch(bytes_ + index * record_bits_ / 8 + byte);
  }

 private:
  const std::byte* bytes_ = nullptr;
  std::uint64_t record_bits_ = 0;
  std::uint32_t first_bit_ = 0;
  std::uint32_t mask_ = 0;
};

/// Appends fields, from the start of a 64-bit word.
class BitWriter {
 public:
  explicit BitWriter(std::uint64_t* out) : out_(out) {}

  /// `value` must fit in `bits`.
  void put(std::uint32_t value, std::uint32_t bits) {
    pending_ |= std::uint64_t{value} << used_;
    used_ += bits;
    if (used_ >= 64) {
      *out_++ = pending_;
      used_ -= 64;
      pending_ = std::uint64_t{value} >> (bits - used_);
    }
  }
  /// Writes the last word, if it is partly filled.
  void finish() {
    if (used_ > 0) *out_ = pending_;
  }

 private:
  std::uint64_t* out_;
  std::uint64_t pending_ = 0;
  std::uint32_t used_ = 0;
};

}  // namespace pds
