// The samples of a word's uses.

#include <algorithm>
#include <map>

#include "tests/support/support.hpp"
#include "thesaurus/queries/uses/sides.hpp"

namespace pds::test {
namespace {

TEST(SampleOfSpans, HasThoseWithTheLowestLots) {
  for (const std::size_t most : {0, 1, 7, 299, 400}) {
    std::vector<Span> expected;
    for (Position at = 0; at < 900; at += 3) expected.push_back({at});
    const std::vector<Span> sample = sample_of(expected, most);
    std::ranges::sort(expected, {}, [](Span span) { return mix_bits(span.start); });
    expected.resize(std::min(most, expected.size()));
    std::ranges::sort(expected);
    EXPECT_EQ(sample, expected) << most;
  }
}

TEST(SampleOfSides, HasUpToThreeUsesOfTheUnitsWithTheLowestLots) {
  for (const std::size_t units : {1, 8, 100}) {
    Random random(units);
    SampleOfSides sample(units);
    // By side, and then by lot.
    std::map<std::uint64_t, std::vector<PlacedUse>> all[2];
    for (Position at = 0; at < 200; ++at) {
      const auto document = static_cast<std::uint32_t>(random.below(60));
      const PlacedUse use{{at}, {document % 3 == 0, document, 0}};
      sample.offer(use);
      all[use.origin.is_b ? 1 : 0][mix_bits(std::uint64_t{document} << 32)].push_back(use);
    }
    std::vector<std::pair<UseOrigin, Span>> expected;
    for (auto& side : all) {
      for (std::size_t drawn = 0; auto& [lot, uses] : side) {
        if (drawn++ == units) break;
        std::ranges::sort(uses, {}, [](const PlacedUse& use) { return mix_bits(use.span.start); });
        for (std::size_t i = 0; i < uses.size() && i < 3; ++i)
          expected.emplace_back(uses[i].origin, uses[i].span);
      }
    }
    std::ranges::sort(expected);
    std::vector<std::pair<UseOrigin, Span>> found;
    for (const auto& [span, origin] : sample.take()) found.emplace_back(origin, span);
    EXPECT_TRUE(found == expected) << units;
  }
}

}  // namespace
}  // namespace pds::test
