#include "base/stages/stage_cache.hpp"

#include <atomic>
#include <thread>

#include "base/budget.hpp"
#include "base/io/file_lock.hpp"
#include "tests/support/support.hpp"

namespace pds::test {
namespace {

class StageCacheTest : public ::testing::Test, public Observer {
 protected:
  static constexpr FileKind kNumberFile{"number", 1};

  void warning(std::string_view message) override { warnings += std::string(message) + '\n'; }

  int get(const StageKey& wanted, const std::function<int(const Runtime&)>& compute) {
    return StageCache(dir.path(), *this)
        .get(
            wanted, {.observer = this}, compute,
            [&](int value, const std::filesystem::path& path) {
              ContainerWriter writer(path, kNumberFile, wanted.provenance);
              writer.add_value("value", value);
              writer.commit();
            },
            [](const std::filesystem::path& path) {
              return Container(path, kNumberFile).read_value<int>("value");
            });
  }
  /// Each computation gives a new number.
  int get(const StageKey& wanted) {
    return get(wanted, [&](const Runtime&) { return ++computations; });
  }

  TempDir dir;
  StageCache cache{dir.path(), *this};
  const StageKey key{"sum", {"n=1", 7}, 3};
  std::atomic<int> computations = 0;
  std::string warnings;
};

TEST_F(StageCacheTest, ComputesAgainOnlyForOtherSettingsInputsOrCode) {
  EXPECT_EQ(get(key), 1);
  EXPECT_EQ(get({"sum", {"n=2", 7}, 3}), 2);
  EXPECT_EQ(get({"sum", {"n=1", 8}, 3}), 3);
  EXPECT_EQ(get({"sum", {"n=1", 7}, 4}), 4);
  EXPECT_EQ(get(key), 1);
  EXPECT_EQ(warnings, "");
}

TEST_F(StageCacheTest, LetsOneRunReadAnEntryWhileAnotherDoes) {
  get(key);
  const auto entry = cache.find(key)->parent_path();
  const FileLock reader(entry / "lock", FileLock::Kind::kShared);
  ASSERT_TRUE(reader);
  EXPECT_EQ(get(key), 1);
  EXPECT_EQ(cache.clear(), 1);
}

TEST_F(StageCacheTest, KeepsAnEntryThatThereIsNoRoomToLoad) {
  get(key);
  const auto load = [](const std::filesystem::path& /*path*/) -> int {
    throw OverBudget("no room");
  };
  EXPECT_THROW(cache.get(
                   key, {}, [](const Runtime&) { return 0; }, [](int, const auto&) {}, load),
               OverBudget);
  EXPECT_EQ(get(key), 1);
  EXPECT_EQ(warnings, "");
}

TEST_F(StageCacheTest, RepeatsTheWarningsOfAKeptStage) {
  get(key, [](const Runtime& runtime) {
    runtime.observer->warning("odd discount");
    return 5;
  });
  EXPECT_EQ(get(key), 5);
  EXPECT_EQ(warnings, "odd discount\nodd discount\n");
}

TEST_F(StageCacheTest, RecomputesADamagedEntryWithAWarning) {
  int expected = get(key);
  const auto result = cache.find(key).value();
  for (const auto& file : {result, result.parent_path() / "record"}) {
    const std::string sound = read_file(file);
    std::string flipped = sound;
    flipped[64] ^= 1;
    for (const auto& damaged : {flipped, sound.substr(0, 100), std::string()}) {
      write_file(file, damaged);
      warnings.clear();
      EXPECT_EQ(get(key), ++expected);
      EXPECT_TRUE(contains(warnings, "computing the sum again"));
      EXPECT_EQ(get(key), expected);
    }
  }
}

TEST_F(StageCacheTest, RefusesASoundFileFromAnotherEntry) {
  const StageKey other{"sum", {"n=2", 7}, 3};
  get(key);
  get(other);
  write_file(cache.find(key).value(), read_file(cache.find(other).value()));
  EXPECT_EQ(get(key), 3);
}

TEST_F(StageCacheTest, KeepsNothingOfAFailedStage) {
  EXPECT_EQ(error_of([&] { get(key, [](const Runtime&) -> int { throw Error("no"); }); }), "no");
  EXPECT_FALSE(cache.find(key));
  get({"other", {}, 0});
  ASSERT_EQ(cache.usage().size(), 1);
  EXPECT_EQ(cache.usage()[0].stage, "other");
}

TEST_F(StageCacheTest, ConcurrentUsersComputeEachStageOnce) {
  constexpr int kStages = 5;
  std::vector<std::vector<int>> seen(4);
  std::vector<std::jthread> users;
  users.reserve(seen.size());
  for (auto& values : seen) {
    users.emplace_back([&] {
      for (std::uint64_t i = 0; i < kStages; ++i) values.push_back(get({"sum", {"", i}, 0}));
    });
  }
  users.clear();
  EXPECT_EQ(computations, kStages);
  for (const auto& values : seen) EXPECT_EQ(values, (std::vector{1, 2, 3, 4, 5}));
}

TEST_F(StageCacheTest, ClearsNeitherEntriesInUseNorOtherFiles) {
  const auto foreign = dir.write("notes.txt", "mine");
  get(key);
  get({"sum", {"n=2", 7}, 3});
  EXPECT_EQ(cache.usage().at(0).entries, 2);
  {
    const FileLock in_use(cache.find(key).value().parent_path() / "lock");
    EXPECT_EQ(cache.clear(), 1);
    EXPECT_TRUE(cache.find(key));
  }
  EXPECT_EQ(cache.clear(), 0);
  EXPECT_TRUE(cache.usage().empty());
  EXPECT_EQ(read_file(foreign), "mine");
}

}  // namespace
}  // namespace pds::test
