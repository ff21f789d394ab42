#include "base/scratch.hpp"

#include <numeric>

#include "base/random.hpp"
#include "base/regions.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

/// With a limit that is always spent, every array that can be spilled is.
Runtime spilling_to(const TempDir& dir) {
  return {.memory = 1, .scratch = dir.path()};
}

TEST(Scratch, KeepsAnArrayInItsPlaceAndLeavesNoNameInTheFolder) {
  const TempDir dir;
  BigVector<std::uint64_t> values(1 << 19);
  std::iota(values.begin(), values.end(), 0);
  const std::uint64_t* const place = values.data();
  spill(values, {});
  EXPECT_EQ(bytes_to_hold(values), 0);

  spill(values, spilling_to(dir));
  EXPECT_EQ(bytes_to_hold(values), 4 << 20);
  EXPECT_EQ(values.data(), place);
  EXPECT_TRUE(std::filesystem::is_empty(dir.path()));
  values[7] = 0;
  release_all_mapped();
  EXPECT_EQ(std::reduce(values.begin(), values.end()), (values.size() - 1) * (1 << 18) - 7);
}

TEST(Scratch, PagesAreHandedBackButNeverThoseOfOrdinaryMemory) {
  const TempDir dir;
  BigVector<char> spilled = in_scratch<char>(16 << 20, spilling_to(dir));
  std::ranges::fill(spilled, 1);
  const BigVector<char> ordinary(4 << 20, 2);
  const std::uint64_t before = touched_memory();
  release_mapped(std::as_bytes(std::span(ordinary)));
  release_all_mapped();
  EXPECT_LT(touched_memory() + (12 << 20), before);
  EXPECT_EQ(spilled[9 << 20] + ordinary[3 << 20], 3);
}

TEST(Scratch, AppendsAsAVectorDoes) {
  const TempDir dir;
  const Runtime runtime{.memory = 4 * resident_memory() + (100 << 20), .scratch = dir.path()};
  Random random(1);
  BigVector<char> values;
  std::string expected;
  while (bytes_to_hold(values) == 0) {
    const std::string more(random.below(3 << 20), static_cast<char>(random.next()));
    append_spillable<char>(values, more, runtime);
    expected += more;
  }
  EXPECT_TRUE(std::string_view(values.data(), values.size()) == expected);
}

TEST(Scratch, NamesAFolderThatIsMissingOrTooFullIfItIsNeeded) {
  const TempDir dir;
  Runtime runtime{.scratch = dir / "no"};
  EXPECT_EQ(bytes_to_hold(in_scratch<char>(4 << 20, runtime)), 0);
  runtime.memory = 1;
  const std::string missing = error_of([&] { in_scratch<char>(4 << 20, runtime); });
  EXPECT_TRUE(contains(missing, "no: cannot keep scratch files here"));
  const std::string full = error_of([&] { require_scratch(spilling_to(dir), "it", 1ULL << 60); });
  EXPECT_TRUE(contains(full, "is free; name another folder with --scratch"));
}

}  // namespace
}  // namespace pds::test
