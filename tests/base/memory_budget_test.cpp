#include <numeric>

#include "base/budget.hpp"
#include "base/memory.hpp"
#include "base/random.hpp"
#include "base/regions.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

constexpr std::size_t kMegabyte = 1 << 20;

TEST(Allocator, SpillsBigVectorsToFilesWithoutNamesAndOnlyWhenMemoryIsShort) {
  const TempDir dir;
  const std::uint64_t before = mapped_bytes();
  within_budget({.memory = std::uint64_t{64} << 30, .scratch = dir.path()}, [&] {
    const BigVector<char> values(4 * kMegabyte);
    EXPECT_EQ(mapped_bytes(), before);
  });
  const auto work = [&] {
    BigVector<std::uint64_t> values(kMegabyte / 2);
    const WorkVector<char> working(4 * kMegabyte, 2);
    EXPECT_EQ(mapped_bytes(), before + 4 * kMegabyte);
    EXPECT_TRUE(std::filesystem::is_empty(dir.path()));
    std::iota(values.begin(), values.end(), 0);
    release_mapped(std::as_bytes(std::span(working)));
    release_all_mapped();
    values.push_back(7);
    EXPECT_EQ(std::reduce(values.begin(), values.end()), (kMegabyte / 2 - 1) * kMegabyte / 4 + 7);
    EXPECT_EQ(working[3 * kMegabyte], 2);
  };
  without_spare_memory(work, dir.path());
  EXPECT_EQ(mapped_bytes(), before);
}

TEST(Allocator, GivesNoReusedPageToTwoArrays) {
  within_budget({}, [] {
    Random random(1);
    std::vector<BigVector<std::uint8_t>> arrays(6);
    std::vector<std::uint8_t> marks(arrays.size());
    for (std::uint8_t turn = 1; turn <= 24; ++turn) {
      const std::size_t which = random.below(arrays.size());
      const std::string_view old(reinterpret_cast<const char*>(arrays[which].data()),
                                 arrays[which].size());
      EXPECT_EQ(old.find_first_not_of(static_cast<char>(marks[which])), std::string_view::npos);
      arrays[which] = BigVector<std::uint8_t>(kMegabyte + random.below(6 * kMegabyte), turn);
      marks[which] = turn;
    }
  });
}

TEST(Allocator, NamesAFolderThatIsMissingOrTooFullIfItIsNeeded) {
  const TempDir dir;
  const auto take = [] { const BigVector<char> values(4 * kMegabyte); };
  within_budget({.memory = std::uint64_t{64} << 30, .scratch = dir / "no"}, [&] {
    expect_memory(std::uint64_t{64} << 30);
    take();
  });
  EXPECT_TRUE(contains(error_of([&] { without_spare_memory(take, dir / "no"); }),
                       "no: cannot keep scratch files here"));
  const auto ask = [] { require_scratch("it", std::uint64_t{1} << 60); };
  EXPECT_TRUE(contains(error_of([&] { without_spare_memory(ask, dir.path()); }),
                       "is free; name another folder with --scratch"));
}

class MeasuredBudget : public ::testing::Test {
 protected:
  void SetUp() override {
#ifdef PDS_SANITIZED
    GTEST_SKIP() << "a sanitizer holds memory of its own";
#endif
    reset_peak_memory();
  }

  const Runtime runtime{.memory = resident_memory() + 100 * kMegabyte};
};

TEST_F(MeasuredBudget, RefusesWorkingSpaceBeforeItIsTaken) {
  const auto work = [] { const WorkVector<char> values(120 * kMegabyte, 1); };
  EXPECT_TRUE(contains(error_of([&] { within_budget(runtime, work); }), "; give --memory "));
  EXPECT_LT(peak_memory(), runtime.memory);
}

TEST_F(MeasuredBudget, WorkThatPassedTheLimitFailsThoughItTookNoStep) {
  const auto work = [] {
    const std::string text(120 * kMegabyte, 'a');
    EXPECT_EQ(text.find('b'), std::string::npos);
  };
  EXPECT_TRUE(contains(error_of([&] { within_budget(runtime, work); }), "; give --memory "));
  // That peak is not held against later work.
  EXPECT_EQ(error_of([&] { within_budget(runtime, [] {}); }), "no error");
}

TEST_F(MeasuredBudget, ARefusalNamesAnAmountForLaterStepsToo) {
  const auto work = [] {
    expect_memory(1000 * kMegabyte);
    require_memory("the first step", 200 * kMegabyte, "");
    require_memory("the second step", 1000 * kMegabyte, "");
  };
  const std::string refusal = error_of([&] { within_budget(runtime, work); });
  ASSERT_TRUE(refusal.starts_with("the first step does not fit")) << refusal;
  const std::uint64_t megabytes = std::stoull(refusal.substr(refusal.find("--memory ") + 9));
  EXPECT_EQ(error_of([&] { within_budget({.memory = megabytes * kMegabyte}, work); }), "no error");
}

}  // namespace
}  // namespace pds::test
