#include "base/io/files.hpp"

#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <numeric>

#include "base/error.hpp"
#include "base/store/container.hpp"
#include "tests/support/support.hpp"

namespace {
std::atomic<bool> locks_fail = false;
}  // namespace

/// Takes the C library's place in this program, to play a shared disk that has no locks.
extern "C" int flock(int descriptor, int operation) noexcept {
  if (!locks_fail) return static_cast<int>(syscall(SYS_flock, descriptor, operation));
  errno = ENOLCK;
  return -1;
}

namespace pds::test {
namespace {

constexpr FileKind kSample{"sample", 2};

std::ptrdiff_t count_entries(const TempDir& dir) {
  return std::distance(std::filesystem::directory_iterator(dir.path()), {});
}

std::filesystem::path write_sample(const TempDir& dir, FileKind kind = kSample) {
  ContainerWriter writer(dir / "sample", kind, {"order=3", 77});
  writer.add("numbers", std::vector<int>{1, 2, 3});
  writer.add("nothing", std::vector<int>{});
  writer.add_compressed("text", std::string(300, 'a'));
  writer.commit();
  return dir / "sample";
}

TEST(AtomicFile, LeavesTheOldFileAndNothingElseWithoutCommit) {
  const TempDir dir;
  const auto path = dir.write("file", "old");
  AtomicFile(path).write("new");
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(count_entries(dir), 1);
}

TEST(AtomicFile, TwoWritersDoNotMix) {
  const TempDir dir;
  AtomicFile first(dir / "file");
  AtomicFile second(dir / "file");
  first.write("first");
  second.write("2nd");
  first.commit();
  EXPECT_EQ(read_file(dir / "file"), "first");
  second.commit();
  EXPECT_EQ(read_file(dir / "file"), "2nd");
}

TEST(AtomicFile, RemovesWhatAKilledWriterLeft) {
  const TempDir dir;
  dir.write(".file.0.tmp", "half of something long");
  write_file(dir / "file", "whole");
  EXPECT_EQ(read_file(dir / "file"), "whole");
  EXPECT_EQ(count_entries(dir), 1);
}

TEST(AtomicFile, KeepsTwoWritersApartWithOrWithoutLocks) {
  for (const bool fail : {false, true}) {
    const TempDir dir;
    locks_fail = fail;
    AtomicFile first(dir / "file");
    first.write("the first");
    write_file(dir / "file", "the second, which is longer");
    first.commit();
    locks_fail = false;
    EXPECT_EQ(read_file(dir / "file"), "the first");
    EXPECT_EQ(count_entries(dir), 1);
  }
}

TEST(AtomicFile, NeverWritesToAFileThatWasLaidInItsWay) {
  const TempDir dir;
  std::filesystem::create_hard_link(dir.write("other", "mine"), dir / ".file.0.tmp");
  write_file(dir / "file", "new");
  EXPECT_EQ(read_file(dir / "other"), "mine");
}

TEST(Container, GivesBackWhatWasStored) {
  const TempDir dir;
  const Container container(write_sample(dir), kSample);
  EXPECT_EQ(container.provenance().settings, "order=3");
  EXPECT_EQ(container.provenance().inputs, 77U);
  EXPECT_EQ(container.read<int>("numbers").back(), 3);
  EXPECT_TRUE(container.read<int>("nothing").empty());
  EXPECT_EQ(container.read_compressed<char>("text"), BigVector<char>(300, 'a'));
  EXPECT_FALSE(container.has("other"));
}

TEST(Container, CompressesLongSectionsAlikeAtAnyThreadCount) {
  const TempDir dir;
  BigVector<std::uint64_t> values(1'200'000);
  std::iota(values.begin(), values.end(), 0);
  for (const int threads : {1, 3}) {
    ContainerWriter writer(dir / std::to_string(threads), kSample, {});
    writer.add_compressed("values", values, threads);
    writer.commit();
  }
  EXPECT_TRUE(read_file(dir / "1") == read_file(dir / "3"));
  EXPECT_TRUE(Container(dir / "1").read_compressed<std::uint64_t>("values", 2) == values);
}

TEST(Container, GivesEachFaultItsOwnMessage) {
  const TempDir dir;
  const auto message = [](const auto& path) { return error_of([&] { Container(path, kSample); }); };
  EXPECT_TRUE(contains(message(dir.write("empty", "")), "is empty"));
  EXPECT_TRUE(contains(message(dir.write("text", "some text")), "not a file that pds made"));
  EXPECT_TRUE(contains(message(write_sample(dir, {"other", 1})), "where a sample file is needed"));
  EXPECT_TRUE(contains(message(write_sample(dir, {"sample", 3})), "newer version"));
  EXPECT_EQ(message(write_sample(dir, {"sample", 1})), "no error");
  const std::string whole = read_file(write_sample(dir));
  for (std::size_t size = 1; size < whole.size(); ++size) {
    EXPECT_TRUE(contains(message(dir.write("cut", whole.substr(0, size))), "truncated")) << size;
  }
}

TEST(Container, NoFlippedBitChangesAnAnswer) {
  const TempDir dir;
  const std::string whole = read_file(write_sample(dir));
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] = static_cast<char>(flipped[i] ^ (1 << i % 8));
    try {
      const Container container(dir.write("flipped", flipped), kSample);
      container.verify();
      EXPECT_EQ(whole[i], '\0') << "only padding may go unchecked, not byte " << i;
      EXPECT_EQ(container.read<int>("numbers").front(), 1);
    } catch (const DamagedFile& error) {
      EXPECT_TRUE(contains(error.what(), "flipped: "));
    }
  }
}

TEST(Container, AnOutputReplacesOnlyItsOwnKind) {
  const TempDir dir;
  const std::vector inputs = {write_sample(dir)};
  const auto message = [](const auto& output, std::span<const std::filesystem::path> read = {}) {
    return error_of([&] { check_replaceable(output, kSample, read); });
  };
  EXPECT_EQ(message(dir / "new"), "no error");
  EXPECT_EQ(message(inputs[0]), "no error");
  EXPECT_TRUE(contains(message(inputs[0], inputs), "one of the inputs"));
  EXPECT_TRUE(contains(message(dir.write("thesis", "mine")), "left alone"));
  EXPECT_TRUE(contains(message(dir.path()), "left alone"));
}

}  // namespace
}  // namespace pds::test
