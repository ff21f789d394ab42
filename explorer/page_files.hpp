#pragma once

#include <string_view>

namespace pds::explorer {

/// A file of explorer/page, such as "/index.html", as it was built into the program. Empty for any
/// other path.
std::string_view page_file(std::string_view path);

}  // namespace pds::explorer
