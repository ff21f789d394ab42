#include "base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <utility>
#include <vector>

#include "base/budget.hpp"

namespace pds {

// Workers draw indices from one counter, so tasks of unequal size balance themselves. Only the
// worker that sets `failed` writes `failure`, and it is read after all have joined, so it needs no
// lock.
void parallel_for(std::size_t count, int threads,
                  const std::function<void(std::size_t, int)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  thread_local bool is_worker = false;
  if (!is_worker) make_way();
  const auto work = [&](int worker) {
    const bool was_worker = std::exchange(is_worker, true);
    try {
      while (!failed) {
        const std::size_t index = next++;
        if (index >= count) break;
        task(index, worker);
        mind_budget();
      }
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
    is_worker = was_worker;
  };
  {
    std::vector<std::jthread> others;
    for (int worker = 1; worker < threads && static_cast<std::size_t>(worker) < count; ++worker) {
      others.emplace_back(work, worker);
    }
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

void parallel_blocks(std::size_t count, std::size_t block, int threads,
                     const std::function<void(std::size_t, std::size_t, int)>& task) {
  parallel_for((count + block - 1) / block, threads, [&](std::size_t index, int worker) {
    task(index * block, std::min(count, (index + 1) * block), worker);
  });
}

// `parallel_for` hands the indices out in rising order, and does each that it has handed out.
void parallel_in_order(std::size_t count, int threads,
                       const std::function<std::function<void()>(std::size_t)>& make) {
  std::atomic<std::size_t> turn = 0;
  std::atomic<bool> failed = false;
  parallel_for(count, threads, [&](std::size_t index, int) {
    const auto await_turn = [&] {
      for (std::size_t now = turn; now != index; now = turn) turn.wait(now);
    };
    std::exception_ptr failure;
    try {
      const std::function<void()> finish = make(index);
      await_turn();
      if (!failed) finish();
    } catch (...) {
      failure = std::current_exception();
      await_turn();
      failed = true;
    }
    ++turn;
    turn.notify_all();
    if (failure) std::rethrow_exception(failure);
  });
}

}  // namespace pds
