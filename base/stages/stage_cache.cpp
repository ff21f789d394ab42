#include "base/stages/stage_cache.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <thread>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/io/file_lock.hpp"
#include "base/text.hpp"
#include "base/work_log.hpp"

// An entry is a folder, STAGE-HASH.pds-stage, with a lock file that readers share and a writer
// holds alone. Its record is written last, so an entry without one is unfinished.
namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntryExtension = ".pds-stage";
constexpr std::string_view kLockName = "lock";
constexpr std::string_view kResultName = "result";
constexpr std::string_view kRecordName = "record";
constexpr FileKind kRecordFile{"stage record", 1};

/// Stages may run side by side.
std::mutex costs_mutex;

void empty_entry(const fs::path& entry) {
  fs::remove(entry / kRecordName);
  for (const auto& file : fs::directory_iterator(entry)) {
    if (file.path().filename() != kLockName) fs::remove(file);
  }
}

void remove_entry(const fs::path& entry) {
  empty_entry(entry);
  fs::remove(entry / kLockName);
  std::error_code taken_again;
  fs::remove(entry, taken_again);
}

void write_record(const fs::path& entry, const StageKey& key, const WorkLog& log, Cost cost) {
  std::string remarks;
  for (const auto& remark : log.remarks()) {
    remarks += (remark.warning ? 'w' : 'n') + remark.text + '\0';
  }
  ContainerWriter record(entry / kRecordName, kRecordFile, key.provenance);
  record.add_value("result", Container(entry / kResultName).fingerprint());
  record.add_value("cost", cost);
  record.add("remarks", remarks);
  record.commit();
}

void repeat_remarks(std::string_view remarks, Observer& observer) {
  for (const auto remark : split(remarks, '\0')) {
    if (remark.starts_with('w')) observer.warning(remark.substr(1));
    if (remark.starts_with('n')) observer.note(remark.substr(1));
  }
}

}  // namespace

StageCache::StageCache(fs::path folder, Observer& observer)
    : folder_(std::move(folder)), observer_(&observer) {}

fs::path StageCache::default_folder() {
  for (const auto& [variable, below] :
       {std::pair{"PDS_CACHE", ""}, {"XDG_CACHE_HOME", "/pds"}, {"HOME", "/.cache/pds"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return std::string(value) + below;
  }
  throw Error("there is no home folder for the cache: set PDS_CACHE to a folder");
}

fs::path StageCache::entry_of(const StageKey& key) const {
  const auto hash = fingerprint(
      fmt::format("{} {} {}", key.code, key.provenance.inputs, key.provenance.settings));
  return folder_ / fmt::format("{}-{:016x}{}", key.stage, hash, kEntryExtension);
}

std::optional<fs::path> StageCache::find(const StageKey& key) const {
  if (!enabled() || !fs::exists(entry_of(key) / kRecordName)) return std::nullopt;
  return entry_of(key) / kResultName;
}

void StageCache::obtain(const StageKey& key, const Runtime& runtime, const Steps& steps) {
  if (!enabled()) return steps.compute(runtime);
  remove_unfinished();
  const fs::path entry = entry_of(key);
  for (bool damaged = false;;) {
    const bool reads = !damaged && find(key);
    const FileLock lock(entry / kLockName,
                        reads ? FileLock::Kind::kShared : FileLock::Kind::kExclusive);
    if (!lock) {
      observer_->progress(fmt::format("waiting for another run's {}", key.stage), 0, 0);
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    } else if (damaged || !find(key)) {
      if (!reads) return compute_and_keep(key, runtime, steps);
    } else if (reads) {
      if (try_load(key, runtime, steps)) return;
      damaged = true;
    }
  }
}

void StageCache::compute_and_keep(const StageKey& key, const Runtime& runtime, const Steps& steps) {
  const fs::path entry = entry_of(key);
  empty_entry(entry);
  const auto reused = [&] {
    const std::scoped_lock lock(costs_mutex);
    return reused_;
  };
  const Cost before = reused();
  WorkLog log(runtime);
  steps.compute(log.runtime());
  const Cost after = reused();
  const Cost cost{log.seconds() + after.seconds - before.seconds,
                  log.cpu_seconds() + after.cpu_seconds - before.cpu_seconds, peak_memory()};
  steps.save(entry / kResultName);
  write_record(entry, key, log, cost);
}

bool StageCache::try_load(const StageKey& key, const Runtime& runtime, const Steps& steps) {
  const fs::path entry = entry_of(key);
  Cost cost;
  std::string remarks;
  try {
    const Container record(entry / kRecordName, kRecordFile);
    cost = record.read_value<Cost>("cost");
    remarks = record.read_text("remarks");
    const Container result(entry / kResultName);
    result.require(result.fingerprint() == record.read_value<std::uint64_t>("result"),
                   "it is not the file that was stored");
    result.verify();
    steps.load(result.path());
  } catch (const OverBudget&) {
    throw;  // The entry is sound, and a run with more memory will want it.
  } catch (const Error& error) {
    observer_->warning(fmt::format("computing the {} again, as the cache entry is damaged ({})",
                                   key.stage, error.what()));
    return false;
  }
  std::unique_lock lock(costs_mutex);
  reused_ = {reused_.seconds + cost.seconds, reused_.cpu_seconds + cost.cpu_seconds,
             std::max(reused_.peak_memory, cost.peak_memory)};
  const bool is_news = std::exchange(last_loaded_, key.stage) != key.stage;
  lock.unlock();
  if (is_news) observer_->note(fmt::format("{}: from the cache", key.stage));
  repeat_remarks(remarks, *runtime.observer);
  return true;
}

std::vector<fs::path> StageCache::entries() const {
  std::vector<fs::path> found;
  if (!fs::is_directory(folder_)) return found;
  for (const auto& item : fs::directory_iterator(folder_)) {
    // Other users' entries are closed.
    if (item.path().extension() == kEntryExtension && item.is_directory() && !item.is_symlink() &&
        access(item.path().c_str(), X_OK) == 0) {
      found.push_back(item.path());
    }
  }
  return found;
}

void StageCache::remove_unfinished() const {
  for (const auto& entry : entries()) {
    if (fs::exists(entry / kRecordName)) continue;
    const FileLock lock(entry / kLockName);
    if (lock && !fs::exists(entry / kRecordName)) remove_entry(entry);
  }
}

std::vector<StageCache::Usage> StageCache::usage() const {
  std::map<std::string, Usage> by_stage;
  for (const auto& entry : entries()) {
    const std::string name = entry.filename().string();
    Usage& usage = by_stage[name.substr(0, name.rfind('-', name.size() - kEntryExtension.size()))];
    ++usage.entries;
    std::error_code vanished;
    for (const auto& file : fs::directory_iterator(entry, vanished)) {
      const auto bytes = file.file_size(vanished);
      if (!vanished) usage.bytes += bytes;
    }
  }
  std::vector<Usage> stages;
  stages.reserve(by_stage.size());
  for (const auto& [stage, usage] : by_stage) stages.push_back({stage, usage.entries, usage.bytes});
  return stages;
}

std::size_t StageCache::clear() const {
  std::size_t in_use = 0;
  for (const auto& entry : entries()) {
    if (const FileLock lock(entry / kLockName); lock) {
      remove_entry(entry);
    } else {
      ++in_use;
    }
  }
  return in_use;
}

}  // namespace pds
