// How a pretrained model's opinion of a slot goes through the gate.

#include "methods/substitution.hpp"

#include <gtest/gtest.h>

#include <array>
#include <numbers>
#include <utility>
#include <vector>

namespace pds::test {
namespace {

/// Gives each word the same natural logarithm in every slot, and weighs it by 1.
class FixedOpinion final : public SlotModel {
 public:
  explicit FixedOpinion(std::vector<double> logs) : logs_(std::move(logs)) {}

  void log10_weights(const Slot& /*slot*/, std::span<double> weights) const override {
    for (std::size_t i = 0; i < logs_.size(); ++i)
      weights[kFirstWord + i] = logs_[i] * std::numbers::log10e;
  }
  std::size_t vocabulary_size() const override { return kFirstWord + logs_.size(); }
  void write(ContainerWriter& /*writer*/) const override {}
  SlotModelDefaults defaults() const override {
    return {.fit_alone = {2, 0}, .fit_together = {1, 0}};
  }

 private:
  std::vector<double> logs_;
};

/// In this corpus "school" is used for prices, and "price" for schools.
class SlotGateTest : public ::testing::Test {
 protected:
  enum : WordId { kCost = kFirstWord, kRate, kCollege, kSchool, kPrice };

  void expect_fits(float of_slot, float of_swapped, const std::vector<double>& expected) const {
    Vocabulary vocabulary;
    for (const char* word : {"cost", "rate", "college", "school", "price"}) vocabulary.add(word, 9);
    const FixedOpinion pretrained({-2, -4, -20, -18, -1});
    const FixedOpinion own({-1, -2, -5, -1, -6});
    const SlotGate gate{
        of_slot, [&](WordId b) { return b >= kSchool ? of_swapped : 1; },
        [](WordId b) {
          return b == kSchool ? std::vector<WordId>{kCost, kRate} : std::vector<WordId>{kCollege};
        }};
    const std::vector<double> fits =
        fits_in_slot(std::array<const SlotModel*, 2>{&pretrained, &own}, {},
                     std::array<WordId, 3>{kCost, kSchool, kPrice}, vocabulary, gate);
    ASSERT_EQ(fits.size(), expected.size());
    for (std::size_t b = 0; b < fits.size(); ++b) EXPECT_NEAR(fits[b], expected[b], 1e-6) << b;
  }
};

TEST_F(SlotGateTest, AddsBothOpinionsOfTrustedWords) {
  expect_fits(1, 1, {-1 - 2, -1 - 18, -6 - 1});
}

TEST_F(SlotGateTest, JudgesAnUntrustedCandidateByItsNeighbours) {
  expect_fits(1, 0, {-1 - 2, -1 - 3, -6 - 20});
  expect_fits(1, 0.5, {-1 - 2, -1 - 10.5, -6 - 10.5});
}

TEST_F(SlotGateTest, LeavesAnUntrustedSlotToTheCorpus) {
  expect_fits(0, 1, {-2, -2, -12});
  expect_fits(0.5, 1, {-1.5 - 1, -1.5 - 9, -9 - 0.5});
}

}  // namespace
}  // namespace pds::test
