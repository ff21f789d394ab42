#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "corpus/readers/passage.hpp"

namespace pds {

/// The passages of many files, one file after another, in batches of a few milliseconds' work.
class BatchReader {
 public:
  /// Fails at once if a file cannot be opened. The arguments must outlive the reader.
  BatchReader(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
              Observer& observer);

  /// Empty at the end.
  std::vector<Passage> next();

  /// The stored (compressed) size of all the files; 0 if one is a pipe.
  std::uint64_t total_bytes() const { return total_bytes_; }
  std::uint64_t bytes_read() const;

 private:
  std::unique_ptr<PassageReader> open(const std::filesystem::path& path) const;

  std::span<const std::filesystem::path> waiting_;
  const CorpusSettings& settings_;
  Observer& observer_;
  std::unique_ptr<PassageReader> reader_;
  std::shared_ptr<const Document> document_;
  std::uint64_t total_bytes_ = 0;
  std::uint64_t finished_bytes_ = 0;
};

}  // namespace pds
