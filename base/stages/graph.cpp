#include "base/stages/graph.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace pds {
namespace {

/// Calls `visit(stage, later)` for each stage of a task that is needed and not done, after those of
/// its inputs. So many `later` tasks wait for it in a row.
template <class Visit>
void for_missing_stages(const Stage& stage, int later, const Visit& visit) {
  if (stage.is_done()) return;
  for (const auto& input : stage.inputs)
    for_missing_stages(*input, stage.task.empty() ? later : later + 1, visit);
  if (!stage.task.empty()) visit(stage, later);
}

/// Without `with_tasks`, the inputs that are tasks of their own count only by their results.
Bytes peak_with(const Stage& stage, bool with_tasks) {
  Bytes held;
  Bytes peak;
  const auto reach = [&](Bytes more) {
    const Bytes sum = held + more;
    peak = {std::max(peak.usual, sum.usual), std::max(peak.least, sum.least)};
  };
  for (const auto& input : stage.inputs) {
    if (with_tasks || input->task.empty()) reach(peak_with(*input, with_tasks));
    held = held + input->size.result;
  }
  reach(stage.size.work);
  return peak;
}

}  // namespace

Bytes peak_of(const Stage& stage) {
  return peak_with(stage, true);
}

void require_room(const Stage& stage, std::uint64_t corpus_bytes, std::string_view work,
                  std::string_view alternative) {
  const Bytes peak = peak_of(stage);
  expect_memory(0);  // The size is known now.
  require_memory(work, corpus_bytes + peak.least, alternative);
  require_scratch(work, peak.usual);
}

bool is_partly_done(const Stage& stage) {
  return stage.is_done() || std::ranges::any_of(stage.inputs, [](const auto& input) {
           return is_partly_done(*input);
         });
}

std::vector<StageTask> missing_tasks(const Stage& last) {
  std::vector<StageTask> tasks;
  std::map<std::string, int> waiting_for_kind;
  std::set<std::tuple<std::string, std::string, std::uint64_t>> keys;
  for_missing_stages(last, 0, [&](const Stage& stage, int later) {
    StageTask task{stage.task, peak_with(stage, false).usual};
    waiting_for_kind[task.kind()] = std::max(waiting_for_kind[task.kind()], later);
    const auto& [settings, inputs] = stage.key.provenance;
    if (stage.cache != nullptr && !keys.emplace(stage.key.stage, settings, inputs).second) return;
    if (const auto same = std::ranges::find(tasks, task.name, &StageTask::name);
        same != tasks.end()) {
      same->bytes = std::max(same->bytes, task.bytes);
    } else {
      tasks.push_back(std::move(task));
    }
  });
  std::ranges::stable_sort(tasks, {}, [&](const StageTask& task) {
    return std::pair(-waiting_for_kind[task.kind()], task.kind());
  });
  return tasks;
}

void run_task(const Stage& last, std::string_view name, const Runtime& runtime) {
  for_missing_stages(last, 0, [&](const Stage& stage, int /*later*/) {
    if (stage.task == name) stage.run(runtime);
  });
}

}  // namespace pds
