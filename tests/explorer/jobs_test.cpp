#include "explorer/jobs.hpp"

#include <latch>

#include "explorer/limits.hpp"
#include "tests/support/support.hpp"

namespace pds::explorer {
namespace {

using namespace std::chrono_literals;
using test::contains;

Request request_for(std::size_t number) {
  return {"GET", "/api/" + std::to_string(number)};
}

/// Repeats the request, as a client does.
Response final_answer(Jobs& jobs, std::size_t number, std::uint64_t edition,
                      const Jobs::Task& task) {
  Response response{202};
  while (response.status == 202) response = jobs.answer(request_for(number), edition, task);
  return response;
}

TEST(Work, KeepsItsOwnWarningsAndStopsWhenItsTimeIsUp) {
  Work work(0s);
  const auto task = [] {
    work_observer().warning("mine");
    std::jthread([] { work_observer().warning("another thread's"); }).join();
    work_observer().progress("counting", 1, 2);
  };
  EXPECT_TRUE(contains(test::error_of([&] { work.run(task); }), "after 0 seconds of counting"));
  work_observer().warning("too late");
  EXPECT_EQ(work.warnings(), std::vector<std::string>{"mine"});
}

TEST(Jobs, ReportProgressAndLetOthersPass) {
  std::latch started(1);
  std::latch may_end(1);
  Jobs jobs;
  const auto slow = [&](Work& work) {
    work.run([] { work_observer().progress("counting", 1, 4); });
    started.count_down();
    may_end.wait();
    return Response{200, "", "slow"};
  };
  EXPECT_EQ(jobs.answer(request_for(0), 1, slow, 0ms).status, 202);
  started.wait();
  EXPECT_EQ(jobs.answer(request_for(0), 1, slow, 0ms).body,
            R"({"stage":"counting","done":1,"total":4})");
  EXPECT_EQ(final_answer(jobs, 1, 1,
                         [](Work&) {
                           return Response{200, "", "quick"};
                         })
                .body,
            "quick");
  may_end.count_down();
  EXPECT_EQ(final_answer(jobs, 0, 1, slow).body, "slow");
}

TEST(Jobs, KeepTheLatestAnswersOfAnEditionButNoFailure) {
  std::atomic<int> runs = 0;
  int status = 200;
  Jobs jobs;
  const auto count = [&](Work&) { return Response{status, "", std::to_string(++runs)}; };
  EXPECT_EQ(final_answer(jobs, 0, 1, count).body, "1");
  EXPECT_EQ(final_answer(jobs, 0, 1, count).body, "1");
  EXPECT_EQ(final_answer(jobs, 0, 2, count).body, "2");
  for (std::size_t number = 1; number <= 20; ++number) final_answer(jobs, number, 2, count);
  EXPECT_EQ(final_answer(jobs, 0, 2, count).body, "23");
  status = 503;
  EXPECT_EQ(final_answer(jobs, 0, 3, count).body, "24");
  EXPECT_EQ(final_answer(jobs, 0, 3, count).body, "25");
}

TEST(Jobs, RunOnlySoManyAndStopThoseThatNobodyAwaits) {
  std::atomic<std::size_t> stopped = 0;
  const auto endless = [&](Work& work) {
    try {
      work.run([] {
        for (;; std::this_thread::sleep_for(1ms)) work_observer().progress("counting", 0, 0);
      });
    } catch (const WorkStopped&) {
      ++stopped;
    }
    return Response{503};
  };
  {
    Jobs jobs;
    for (std::size_t number = 0; number < kMostRunningJobs; ++number)
      jobs.answer(request_for(number), 1, endless, 0ms);
    EXPECT_TRUE(contains(jobs.answer(request_for(99), 1, endless, 0ms).body, "waiting for other"));
  }
  EXPECT_EQ(stopped, kMostRunningJobs);
}

}  // namespace
}  // namespace pds::explorer
