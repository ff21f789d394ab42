#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "base/runtime.hpp"
#include "baselines/embeddings.hpp"

namespace pds {

/// The first line of a word2vec file.
struct VectorHeader {
  std::uint64_t vectors;
  std::uint64_t dimensions;
};

/// Gathers the vectors of a file in any form, and holds them against the limits and its header.
/// Memory follows what has been read, not what the header claims.
class VectorCollector {
 public:
  static constexpr std::size_t kMaxKeyBytes = 4096;

  VectorCollector(std::string file, std::uint64_t dimensions, std::optional<std::uint64_t> claimed,
                  const Runtime& runtime);

  std::size_t dimensions() const { return dimensions_; }
  /// Vectors given so far, those left out included.
  std::uint64_t count() const { return count_; }
  /// `key` is UTF-8 in NFC. The vector is left out, and counted, if it is blank or has come before.
  void add(std::string key, std::span<const float> vector);
  /// Counts a vector whose key is not text.
  void add_unreadable();
  Embeddings finish() &&;

 private:
  void check_memory(std::size_t key_bytes);

  std::string file_;
  std::size_t dimensions_;
  std::optional<std::uint64_t> claimed_;
  const Runtime& runtime_;
  Progress progress_;
  std::vector<std::string> keys_;
  std::unordered_set<std::string> seen_;
  BigVector<float> values_;
  std::uint64_t count_ = 0;
  /// About what the keys and the values take.
  std::uint64_t bytes_ = 0;
  std::uint64_t unreadable_ = 0;
  std::uint64_t blank_ = 0;
  std::string first_repeated_;
};

}  // namespace pds
