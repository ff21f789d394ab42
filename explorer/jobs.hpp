#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <thread>

#include "explorer/request.hpp"
#include "explorer/work.hpp"

namespace pds::explorer {

/// Slow requests. Each runs on a thread of its own, at a lower priority, while the client repeats
/// the request until it has the answer. The latest answers are kept.
class Jobs {
 public:
  /// It must not throw.
  using Task = std::function<Response(Work&)>;

  Jobs() = default;
  /// Stops the jobs, and waits for them.
  ~Jobs();

  /// The answer, if it is there within `wait`; else status 202 with the progress. Equal requests on
  /// one edition of the thesaurus share a job.
  Response answer(const Request& request, std::uint64_t edition, const Task& task,
                  std::chrono::milliseconds wait = std::chrono::milliseconds(500));

 private:
  struct Job;

  /// Null if too many are running.
  std::shared_ptr<Job> start(const Request& request, std::uint64_t edition, const Task& task);

  std::mutex mutex_;
  std::condition_variable finished_;
  /// The one that was asked for last comes first.
  std::list<std::shared_ptr<Job>> jobs_;
};

}  // namespace pds::explorer
