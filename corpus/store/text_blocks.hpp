#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/store/container.hpp"

namespace pds {

/// Pieces of text, each compressed and checksummed on its own, so that one can be read from a
/// large stored file without touching the rest.
class TextBlocks {
 public:
  /// What `add` takes. Separate, so that many threads can compress.
  static std::string compress(std::string_view text);
  void add(std::string_view compressed);

  std::size_t size() const { return ends_.size(); }
  std::string text(std::size_t block) const;
  /// Throws DamagedFile unless `intact`: for a block whose text makes no sense.
  void require(bool intact) const;

  /// As the sections "`name`.blocks" and "`name`.ends".
  void write(ContainerWriter& writer, const std::string& name) const;
  static TextBlocks read(const Container& container, const std::string& name);

 private:
  std::string_view bytes() const {
    return container_ ? mapped_ : std::string_view(owned_.data(), owned_.size());
  }

  std::vector<std::uint64_t> ends_;
  BigVector<char> owned_;
  std::optional<Container> container_;
  std::string_view mapped_;
};

}  // namespace pds
