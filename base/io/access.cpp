#include "base/io/access.hpp"

#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "base/error.hpp"

namespace pds {

void copy_access(const std::filesystem::path& from, const std::filesystem::path& to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  // Only root may give a file away, and anyone else may choose only among their own groups.
  const bool has_group = chown(to.c_str(), old.st_uid, old.st_gid) == 0 ||
                         chown(to.c_str(), static_cast<uid_t>(-1), old.st_gid) == 0;
  mode_t mode = old.st_mode & (S_ISDIR(old.st_mode) ? ALLPERMS : ACCESSPERMS);

  // With a list, the mode's bits for the group are only a bound on what the list grants (acl(5)).
  constexpr const char* kList = "system.posix_acl_access";
  std::string list(XATTR_SIZE_MAX, '\0');
  const ssize_t size = getxattr(from.c_str(), kList, list.data(), list.size());
  removexattr(to.c_str(), kList);  // Its folder may have given it one.
  if (size > 0) {
    if (!has_group || setxattr(to.c_str(), kList, list.data(), size, 0) != 0) mode &= S_IRWXU;
  } else if (!has_group) {
    const mode_t granted_to_both = mode >> 3 & mode & S_IRWXO;
    mode = (mode & S_IRWXU) | granted_to_both << 3 | granted_to_both;
  }
  chmod(to.c_str(), mode);
}

void make_private_folder(const std::filesystem::path& folder, bool group_too) {
  std::error_code error;
  if (folder.has_parent_path()) std::filesystem::create_directories(folder.parent_path(), error);
  if (!error && mkdir(folder.c_str(), group_too ? 0770 : 0700) != 0 && errno != EEXIST)
    error.assign(errno, std::generic_category());
  if (error) {
    throw Error("{}: cannot make this folder: {}; choose another place", folder.string(),
                error.message());
  }
}

}  // namespace pds
