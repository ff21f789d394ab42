#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/memory.hpp"
#include "base/store/container.hpp"
#include "similarity/similarity.hpp"

namespace pds {

inline constexpr FileKind kEmbeddingsFile{"embeddings", 1};

/// Word vectors, trained here or read from a file, each under a key.
class Embeddings {
 public:
  static constexpr std::size_t kMaxDimensions = 16'384;

  /// `values` holds the keys' vectors one after another. All are finite.
  Embeddings(std::vector<std::string> keys, std::size_t dimensions, BigVector<float> values);

  std::size_t size() const { return keys_.size(); }
  std::size_t dimensions() const { return dimensions_; }
  const std::vector<std::string>& keys() const { return keys_; }
  std::span<const float> vector(std::size_t row) const {
    return {values_.data() + row * dimensions_, dimensions_};
  }

  /// As a file of kind kEmbeddingsFile.
  void save(const std::filesystem::path& path, const Provenance& provenance) const;
  static Embeddings load(const std::filesystem::path& path) {
    return read({path, kEmbeddingsFile});
  }
  static Embeddings read(const Container& file);

 private:
  std::vector<std::string> keys_;
  std::size_t dimensions_;
  BigVector<float> values_;
};

/// The cosines of the targets' vectors, found as `match_keys` finds them. A target without a
/// vector is not covered; a vector of zeros scores 0. The result keeps its own copy of what it
/// needs.
Similarities cosine_similarities(const Embeddings& embeddings, const Vocabulary& vocabulary,
                                 std::span<const TargetSet> targets);

}  // namespace pds
