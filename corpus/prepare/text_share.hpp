#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/memory.hpp"
#include "base/store/container.hpp"
#include "corpus/prepare/encoder.hpp"

// Several processes prepare one corpus. Each reads all the input, which is little of the work, and
// so all have the same batches. Of N processes, each encodes every Nth batch, in provisional ids of
// its own. One more reads the input, and takes each batch from its share.
namespace pds {

inline constexpr FileKind kTextShareFile{"text share", 1};

/// What one process has encoded.
class TextShare {
 public:
  /// `reading` is how often the input was read before, until its language and fields were known.
  explicit TextShare(int reading = 0) : reading_(reading) {}

  /// `place` counts this share's batches, which may come in any order.
  void add(std::size_t place, const EncodedBatch& batch);
  /// After the last batch: keeps what its ids stand for.
  void add_strings(SeenStrings& seen);
  void save(const std::filesystem::path& path, const Provenance& provenance) const;

 private:
  friend class StoredTextShare;
  /// Of a batch in `batches_`.
  struct Extent {
    std::uint64_t start;
    std::uint64_t size;
  };

  int reading_;
  BigVector<char> batches_;
  std::vector<Extent> extents_;
  std::string tokens_;
  std::string forms_;
  std::string written_;
};

/// A saved TextShare, in the ids of the process that joins the shares.
class StoredTextShare {
 public:
  /// Adds the share's strings to `seen`. The file must have been checked.
  StoredTextShare(const Container& file, SeenStrings& seen, bool keeps_sources);

  static int reading_of(const Container& file) { return file.read_value<int>("reading"); }
  /// Safe from several threads.
  EncodedBatch batch(std::size_t place) const;

 private:
  Container file_;
  /// By the share's id in EncodedBatch::tokens, and in EncodedBatch::forms.
  std::vector<WordId> token_ids_;
  std::vector<WordId> form_ids_;
};

}  // namespace pds
