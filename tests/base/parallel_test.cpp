#include "base/parallel.hpp"

#include <numeric>

#include "base/error.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

TEST(Parallel, DoesEachIndexOnceAndPassesOnAFailure) {
  std::vector<int> visits(1000);
  parallel_blocks(visits.size(), 7, 3, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t i = begin; i < end; ++i) ++visits[i];
  });
  EXPECT_EQ(visits, std::vector<int>(1000, 1));
  const auto fail = [](std::size_t index, int) {
    if (index == 5) throw Error("five");
  };
  EXPECT_EQ(error_of([&] { parallel_for(10, 3, fail); }), "five");
}

TEST(Parallel, FinishesInOrderAndNothingAfterAFailure) {
  for (const std::size_t failing : {500, 77, 0}) {
    std::vector<std::size_t> finished;
    const auto make = [&](std::size_t index) -> std::function<void()> {
      if (index == failing) throw Error("failed");
      return [&, index] { finished.push_back(index); };
    };
    EXPECT_EQ(error_of([&] { parallel_in_order(500, 4, make); }),
              failing < 500 ? "failed" : "no error");
    std::vector<std::size_t> expected(failing);
    std::iota(expected.begin(), expected.end(), 0);
    EXPECT_EQ(finished, expected);
  }
}

}  // namespace
}  // namespace pds::test
