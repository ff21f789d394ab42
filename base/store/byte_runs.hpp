#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

// Many short arrays in one section of a stage's file, each after its length in bytes. They are only
// for files that the same code wrote and the cache has checked.
namespace pds {

/// Appends a contiguous range of plain values.
template <class Range>
void append_run(std::string& bytes, const Range& values) {
  const auto raw = std::as_bytes(std::span(values));
  const std::uint64_t size = raw.size();
  bytes.append(reinterpret_cast<const char*>(&size), sizeof(size));
  bytes.append(reinterpret_cast<const char*>(raw.data()), size);
}

/// Takes the first run off `bytes`, as a string or a vector.
template <class Range = std::string>
Range take_run(std::string_view& bytes) {
  std::uint64_t size = 0;
  std::memcpy(&size, bytes.data(), sizeof(size));
  Range values;
  values.resize(size / sizeof(typename Range::value_type));
  if (size > 0) bytes.copy(reinterpret_cast<char*>(values.data()), size, sizeof(size));
  bytes.remove_prefix(sizeof(size) + size);
  return values;
}

}  // namespace pds
