#include "explorer/work.hpp"

#include <algorithm>
#include <memory>

namespace pds::explorer {
namespace {

thread_local Work* work_of_thread = nullptr;

}  // namespace

class WorkObserver final : public Observer {
 public:
  void progress(std::string_view stage, std::uint64_t done, std::uint64_t total) override {
    Work* const work = work_of_thread;
    if (work == nullptr) return;
    if (Work::Clock::now() - work->started_ >= work->limit_) {
      throw WorkStopped(
          "this was stopped after {} seconds of {}; ask for less, or use the command line, which "
          "has no limit",
          work->limit_.count(), stage);
    }
    if (!work->is_awaited())
      throw WorkStopped("this was stopped because nobody was waiting for it; ask again");
    const std::scoped_lock lock(work->mutex_);
    work->stage_ = {std::string(stage), done, total};
  }

  void warning(std::string_view message) override {
    Work* const work = work_of_thread;
    if (work != nullptr && std::ranges::count(work->warnings_, message) == 0)
      work->warnings_.emplace_back(message);
  }
};

void Work::run(const std::function<void()>& task) {
  const auto leave = [](Work*) { work_of_thread = nullptr; };
  const std::unique_ptr<Work, decltype(leave)> entered(work_of_thread = this, leave);
  task();
}

void Work::wait_for(std::chrono::seconds patience) {
  awaited_until_ = Clock::now() + patience;
}

Work::Stage Work::stage() const {
  const std::scoped_lock lock(mutex_);
  return stage_;
}

Observer& work_observer() {
  static WorkObserver observer;
  return observer;
}

}  // namespace pds::explorer
