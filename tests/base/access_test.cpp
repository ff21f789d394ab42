#include "base/io/access.hpp"

#include <sys/fsuid.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <string>
#include <thread>

#include "base/io/file_lock.hpp"
#include "base/io/files.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

struct stat status_of(const std::filesystem::path& path) {
  struct stat status {};
  EXPECT_EQ(stat(path.c_str(), &status), 0) << path;
  return status;
}

mode_t mode_of(const std::filesystem::path& path) {
  return status_of(path).st_mode & ACCESSPERMS;
}

class Access : public ::testing::Test {
 protected:
  static constexpr unsigned kStranger = 65534;

  ~Access() override { umask(umask_before); }

  mode_t umask_before = umask(002);
  TempDir dir;
  std::filesystem::path file = dir.write("file", "old");
};

TEST_F(Access, AReplacedFileKeepsItsModeAndIsPrivateMeanwhile) {
  for (const mode_t mode : {0600, 0640, 0444, 0666}) {
    chmod(file.c_str(), mode);
    AtomicFile next(file);
    next.write("new");
    for (const std::filesystem::path& item : std::filesystem::directory_iterator(dir.path()))
      EXPECT_EQ(mode_of(item), item == file ? mode : 0600);
    next.commit();
    EXPECT_EQ(mode_of(file), mode);
  }
}

TEST_F(Access, ANewFileFollowsTheUmaskOrItsPredecessor) {
  chmod(file.c_str(), 0640);
  write_file(dir / "new", "");
  write_file(dir / "successor", "", file);
  EXPECT_EQ(mode_of(dir / "new"), 0664);
  EXPECT_EQ(mode_of(dir / "successor"), 0640);
}

TEST_F(Access, AReplacedFileKeepsItsOwnerAndGroup) {
  if (chown(file.c_str(), kStranger, 4321) != 0) GTEST_SKIP() << "only root can give a file away";
  write_file(file, "new");
  EXPECT_EQ(status_of(file).st_uid, kStranger);
  EXPECT_EQ(status_of(file).st_gid, 4321);
}

TEST_F(Access, AGroupThatCannotBeKeptPassesItsRightsToNoOther) {
  if (chown(dir.path().c_str(), kStranger, 0) != 0) GTEST_SKIP() << "only root can play another";
  for (const auto& [before, after] : {std::pair{0640, 0600}, {0664, 0644}, {0604, 0600}}) {
    ASSERT_EQ(chown(file.c_str(), kStranger, 4321), 0);
    chmod(file.c_str(), before);
    std::jthread([&] {
      setfsuid(kStranger);  // For this thread alone.
      write_file(file, "new");
    }).join();
    EXPECT_EQ(mode_of(file), after);
  }
}

TEST_F(Access, AReplacedFileKeepsItsAccessListAndGainsNone) {
  const auto list_of = [](const std::filesystem::path& path) {
    std::string list(100, '\0');
    const ssize_t size = getxattr(path.c_str(), "system.posix_acl_access", list.data(), 100);
    return list.substr(0, size < 0 ? 0 : size);
  };
  // As from `setfacl -m u::rw,u:4321:r,g::-,o::-`. The mode then reads 640.
  const std::vector<std::uint32_t> words = {2,   0x60001, ~0U, 0x40002, 4321, 0x00004,
                                            ~0U, 0x40010, ~0U, 0x00020, ~0U};
  const std::string list(reinterpret_cast<const char*>(words.data()), 4 * words.size());
  const auto plain = dir.write("plain", "old");
  if (setxattr(file.c_str(), "system.posix_acl_access", list.data(), list.size(), 0) != 0)
    GTEST_SKIP() << "the file system has no access lists";
  write_file(file, "new");
  EXPECT_EQ(list_of(file), list);
  ASSERT_EQ(setxattr(dir.path().c_str(), "system.posix_acl_default", list.data(), list.size(), 0),
            0);
  write_file(plain, "new");
  EXPECT_EQ(list_of(plain), "");
}

TEST_F(Access, TheFolderOfALockIsPrivateUnlessItsPlaceIsAGroups) {
  const FileLock own(dir / "cache/own/lock");
  EXPECT_EQ(mode_of(dir / "cache/own"), 0700);
  chmod((dir / "cache").c_str(), 02775);
  const FileLock shared(dir / "cache/shared/lock");
  EXPECT_EQ(mode_of(dir / "cache/shared"), 0770);
}

}  // namespace
}  // namespace pds::test
