#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace pds {

/// Names and values, such as {"year", "1971"}, each name once.
using Fields = std::vector<std::pair<std::string, std::string>>;

/// One text of a collection: a file, a record of a table, a <doc> of a vertical file.
struct Document {
  /// A member of an archive is named "texts.zip/folder/member.txt".
  std::string file;
  /// Where it starts, from 1.
  std::uint64_t line = 1;
  Fields fields;
};

}  // namespace pds
