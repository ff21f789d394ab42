#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/budget.hpp"
#include "base/side_task.hpp"
#include "base/stages/stage.hpp"

// What follows from a graph of stages, which is given by its last stage.
namespace pds {

/// The most memory that it takes to compute a stage and all before it, one after another.
Bytes peak_of(const Stage& stage);
/// Refuses at the start what would be refused after the long work. See `require_memory`.
void require_room(const Stage& stage, std::uint64_t corpus_bytes, std::string_view work,
                  std::string_view alternative);
/// Whether the cache holds some stage on the way.
bool is_partly_done(const Stage& stage);

/// The stages that share a name, as the work of one process.
struct StageTask {
  std::string name;
  /// The usual peak of the largest.
  std::uint64_t bytes;

  std::string kind() const { return name.substr(0, name.find('/')); }
};

/// The tasks that are needed and not done, a kind after another. Those of one kind need only those
/// of earlier kinds. Work that several tasks have in common goes to the first.
std::vector<StageTask> missing_tasks(const Stage& last);
/// Does what is missing of the task with this name, which may be nothing.
void run_task(const Stage& last, std::string_view name, const Runtime& runtime);

/// The results of some stages. With `overlap`, the serial ones run beside the rest.
template <class T>
std::vector<T> take_all(const std::vector<StagePointer<T>>& stages, bool overlap,
                        const Runtime& runtime) {
  std::map<std::size_t, SideTask<T>> aside;
  for (std::size_t i = 0; overlap && i < stages.size(); ++i) {
    if (stages[i]->is_serial)
      aside.try_emplace(i, runtime, [&, i](const Runtime& own) { return stages[i]->take(own); });
  }
  std::vector<T> results(stages.size());
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (!aside.contains(i)) results[i] = stages[i]->take(runtime);
  }
  for (auto& [i, task] : aside) results[i] = task.wait();
  return results;
}

}  // namespace pds
