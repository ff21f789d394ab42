#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus/store/text_blocks.hpp"

namespace pds {

/// A stored multimap of strings that answers a look-up without being loaded: each entry is a line
/// "key\tvalue" in the block that the key's hash picks.
class KeyedText {
 public:
  /// Neither may hold a tab or a line end.
  struct Entry {
    std::string_view key;
    std::string value;
  };

  KeyedText() = default;
  KeyedText(std::span<const Entry> entries, int threads);

  /// The key's values, in the order of their bytes.
  std::vector<std::string> find(std::string_view key) const;
  /// In no particular order.
  void for_each_key(const std::function<void(std::string_view)>& visit) const;

  void write(ContainerWriter& writer, const std::string& name) const {
    buckets_.write(writer, name);
  }
  static KeyedText read(const Container& container, const std::string& name);

 private:
  TextBlocks buckets_;
};

}  // namespace pds
