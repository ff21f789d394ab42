#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/runtime.hpp"
#include "base/store/container.hpp"

namespace pds {

/// All that decides the result of a stage.
struct StageKey {
  /// In lower-case letters: "corpus".
  std::string stage;
  Provenance provenance;
  /// The version of the code that computes it.
  std::uint64_t code = 0;
};

/// What it took to compute something.
struct Cost {
  double seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t peak_memory = 0;
};

/// Keeps the results of costly stages in a folder that any number of processes may share.
class StageCache {
 public:
  /// The entries of one stage.
  struct Usage {
    std::string stage;
    std::uint64_t entries = 0;
    std::uint64_t bytes = 0;
  };

  /// Keeps nothing.
  StageCache() = default;
  /// `observer` hears of reuse, waiting and damage. The folder is made when first needed.
  StageCache(std::filesystem::path folder, Observer& observer);

  /// $PDS_CACHE, or else $XDG_CACHE_HOME/pds, or else ~/.cache/pds.
  static std::filesystem::path default_folder();
  /// The same folder, for a second look at a stage: it says nothing, and counts its own costs.
  StageCache quiet() const { return {folder_, silent_observer()}; }
  bool enabled() const { return !folder_.empty(); }

  /// `load(path)` if the stage is kept; else `compute(runtime)`, kept by `save(value, path)`.
  /// If another process is computing the stage, this waits for it. If `load` throws an Error, the
  /// stage is computed again with a warning. A kept stage repeats its notes and warnings.
  template <class Compute, class Save, class Load>
  auto get(const StageKey& key, const Runtime& runtime, Compute compute, Save save, Load load) {
    std::optional<decltype(compute(runtime))> value;
    obtain(key, runtime,
           {[&](const Runtime& logged) { value.emplace(compute(logged)); },
            [&](const std::filesystem::path& path) { save(*value, path); },
            [&](const std::filesystem::path& path) { value.emplace(load(path)); }});
    return std::move(*value);
  }
  /// The file of a kept stage, unchecked.
  std::optional<std::filesystem::path> find(const StageKey& key) const;
  /// What the stages loaded since the last call had cost when they were computed.
  Cost take_reused_cost() {
    last_loaded_.clear();
    return std::exchange(reused_, {});
  }

  std::vector<Usage> usage() const;
  /// Removes every entry that no process is working on, and returns the number of those left.
  std::size_t clear() const;

 private:
  struct Steps {
    std::function<void(const Runtime&)> compute;
    std::function<void(const std::filesystem::path&)> save;
    std::function<void(const std::filesystem::path&)> load;
  };

  void obtain(const StageKey& key, const Runtime& runtime, const Steps& steps);
  void compute_and_keep(const StageKey& key, const Runtime& runtime, const Steps& steps);
  bool try_load(const StageKey& key, const Runtime& runtime, const Steps& steps);
  std::filesystem::path entry_of(const StageKey& key) const;
  std::vector<std::filesystem::path> entries() const;
  void remove_unfinished() const;

  std::filesystem::path folder_;
  Observer* observer_ = &silent_observer();
  Cost reused_;
  /// So that a stage in many pieces is announced once.
  std::string last_loaded_;
};

}  // namespace pds
