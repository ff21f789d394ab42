#pragma once

#include <filesystem>

namespace pds {

/// Gives `to` the owner, group, mode and access control list of `from`, if that exists. Where the
/// user or the file system does not allow all of it, `to` becomes less readable, never more.
void copy_access(const std::filesystem::path& from, const std::filesystem::path& to);

/// Makes a folder that only its owner may enter, unless it is there. Missing folders above it are
/// made as usual. `group_too` lets its group in as well, as far as the umask does.
void make_private_folder(const std::filesystem::path& folder, bool group_too = false);

}  // namespace pds
