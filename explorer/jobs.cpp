#include "explorer/jobs.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "base/json.hpp"
#include "explorer/limits.hpp"

namespace pds::explorer {
namespace {

constexpr std::size_t kMostKeptJobs = 16;

Response progress_response(const Work::Stage& stage) {
  return {202, "application/json",
          json_line({{"stage", stage.name}, {"done", stage.done}, {"total", stage.total}})};
}

/// On Linux a priority is a thread's own, and the threads that it starts inherit it.
void give_way_to_requests() {
  constexpr int kLowerBy = 5;
  const auto thread = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + kLowerBy);
}

}  // namespace

struct Jobs::Job {
  Request request;
  std::uint64_t edition = 0;
  Work work{kJobTime};
  /// Guarded by `mutex_`, which the thread needs no more once this is set.
  std::optional<Response> response;
  std::jthread thread;
};

Jobs::~Jobs() {
  for (const auto& job : jobs_) job->work.wait_for({});
  for (const auto& job : jobs_) job->thread.join();
}

std::shared_ptr<Jobs::Job> Jobs::start(const Request& request, std::uint64_t edition,
                                       const Task& task) {
  const auto is_running = [](const auto& job) { return !job->response; };
  if (std::cmp_greater_equal(std::ranges::count_if(jobs_, is_running), kMostRunningJobs))
    return nullptr;
  if (jobs_.size() == kMostKeptJobs)
    jobs_.erase(std::next(std::find_if_not(jobs_.rbegin(), jobs_.rend(), is_running)).base());

  auto job = std::make_shared<Job>();
  job->request = request;
  job->edition = edition;
  job->thread = std::jthread([this, task, &own = *job] {
    give_way_to_requests();
    Response response = task(own.work);
    const std::scoped_lock lock(mutex_);
    own.response = std::move(response);
    finished_.notify_all();
  });
  return jobs_.emplace_front(std::move(job));
}

Response Jobs::answer(const Request& request, std::uint64_t edition, const Task& task,
                      std::chrono::milliseconds wait) {
  std::unique_lock lock(mutex_);
  // A failure is kept only for a client that is still asking, so that a later one tries again.
  jobs_.remove_if([](const auto& job) {
    return job->response && job->response->status != 200 && !job->work.is_awaited();
  });
  const auto known = std::ranges::find_if(
      jobs_, [&](const auto& job) { return job->edition == edition && job->request == request; });
  if (known != jobs_.end()) jobs_.splice(jobs_.begin(), jobs_, known);
  const std::shared_ptr<Job> job = known != jobs_.end() ? *known : start(request, edition, task);
  if (!job) {
    finished_.wait_for(lock, wait);
    return progress_response({"waiting for other work to end"});
  }
  job->work.wait_for(kJobPatience);
  if (!finished_.wait_for(lock, wait, [&] { return job->response.has_value(); }))
    return progress_response(job->work.stage());
  if (job->response->status != 200) jobs_.remove(job);
  return *job->response;
}

}  // namespace pds::explorer
