#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// The files behind arrays that do not fit in memory. An empty `folder` is $TMPDIR or else /var/tmp.
// Failures throw OverBudget.
namespace pds {

void require_free_space(const std::string& folder, std::string_view work, std::uint64_t bytes);

/// Maps a new file, as one of base/regions.hpp. It has no name, so the system removes it with the
/// mapping or the process.
void* map_scratch_file(const std::string& folder, std::size_t bytes);

}  // namespace pds
