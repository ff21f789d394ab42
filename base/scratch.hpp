#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "base/budget.hpp"
#include "base/memory.hpp"
#include "base/runtime.hpp"

// Arrays that lie in scratch files when memory is short. Such an array is used like any other. The
// process holds only the pages that it has touched since the budget last handed them back, so work
// that goes through it in order needs little memory. Work that uses it at random must ask the
// budget for `bytes_to_hold`.
//
// A scratch file has no name, so the system removes it with its array or its process.
namespace pds {

/// Throws unless the folder for scratch files has `bytes` free for the `work`.
void require_scratch(const Runtime& runtime, std::string_view work, std::uint64_t bytes);

/// The same for work that holds `bytes` when it does not spill, unless those fit in memory.
inline void require_scratch_beyond_memory(const Runtime& runtime, std::string_view work,
                                          std::uint64_t bytes) {
  if (bytes > spare_memory(runtime)) require_scratch(runtime, work, bytes + bytes / 2);
}

/// Whether an array of this size should lie in a scratch file.
bool is_too_large_to_hold(std::uint64_t bytes, const Runtime& runtime);

/// Puts a scratch file behind the BigVector that `values` are in, at the same address, unless it is
/// small or has a file. Its first `kept` bytes keep their values. No other thread may write to it.
/// If no file can be made, an array that fits stays in memory.
void move_to_scratch(const void* values, std::size_t kept, const Runtime& runtime);

/// What the process comes to hold by using all of these bytes: 0 unless a file lies behind them.
std::uint64_t mapped_size(std::span<const std::byte> bytes);
template <class Range>
std::uint64_t bytes_to_hold(const Range& values) {
  return mapped_size(std::as_bytes(std::span(values)));
}

/// Moves all the elements of a BigVector to a scratch file, if they are too large to hold. `whole`
/// is the size of all that they are a part of, if that is more.
template <class Range>
void spill(const Range& values, const Runtime& runtime, std::uint64_t whole = 0) {
  const auto bytes = std::as_bytes(std::span(values));
  if (is_too_large_to_hold(std::max<std::uint64_t>(bytes.size(), whole), runtime))
    move_to_scratch(bytes.data(), bytes.size(), runtime);
}

/// Uninitialised elements in a scratch file, unless they are very few.
template <class T>
BigVector<T> in_scratch(std::size_t size, const Runtime& runtime) {
  static_assert(std::is_trivially_default_constructible_v<T>);
  BigVector<T> values(size);
  move_to_scratch(values.data(), 0, runtime);
  return values;
}

/// The same only if they, or the `whole`, are too large to hold.
template <class T>
BigVector<T> spillable(std::size_t size, const Runtime& runtime, std::uint64_t whole = 0) {
  return is_too_large_to_hold(std::max<std::uint64_t>(size * sizeof(T), whole), runtime)
             ? in_scratch<T>(size, runtime)
             : BigVector<T>(size);
}

/// Calls `task(begin, end)` on one piece of [0, count) after another, and minds the budget between
/// them. A piece is some hundred thousand elements.
template <class Task>
void in_pieces(std::size_t count, const Runtime& runtime, Task task) {
  constexpr std::size_t kPiece = 1 << 17;
  for (std::size_t begin = 0; begin < count; begin += kPiece) {
    task(begin, std::min(begin + kPiece, count));
    mind_budget(runtime, "this work");
  }
}

template <class T>
BigVector<T> spillable_filled(std::size_t size, T value, const Runtime& runtime,
                              std::uint64_t whole = 0) {
  BigVector<T> values = spillable<T>(size, runtime, whole);
  in_pieces(size, runtime, [&](std::size_t begin, std::size_t end) {
    std::fill(values.data() + begin, values.data() + end, value);
  });
  return values;
}

template <class T>
void copy_in_pieces(std::span<const T> from, T* to, const Runtime& runtime) {
  in_pieces(from.size(), runtime, [&](std::size_t begin, std::size_t end) {
    std::copy(from.begin() + begin, from.begin() + end, to + begin);
  });
}

/// Adds to an array that moves to a scratch file when it has grown too large.
template <class T>
void append_spillable(BigVector<T>& values, std::span<const T> more, const Runtime& runtime) {
  const std::size_t size = values.size();
  if (size + more.size() > values.capacity()) {
    BigVector<T> larger = spillable<T>(2 * size + more.size(), runtime);
    copy_in_pieces<T>(values, larger.data(), runtime);
    values = std::move(larger);
  }
  values.resize(size + more.size());
  copy_in_pieces(more, values.data() + size, runtime);
}

}  // namespace pds
