#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/io/descriptor.hpp"

// The files behind arrays that do not fit in memory. An empty `folder` is $TMPDIR or else /var/tmp.
// Failures throw OverBudget.
namespace pds {

void require_free_space(const std::string& folder, std::string_view work, std::uint64_t bytes);

/// A new file that only its owner could open, and that has no name, so that the system removes it
/// with its last descriptor or mapping.
Descriptor open_scratch_file(const std::string& folder);
/// Maps such a file, as one of base/regions.hpp.
void* map_scratch_file(const std::string& folder, std::size_t bytes);

}  // namespace pds
