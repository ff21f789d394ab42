#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/stages/stage_cache.hpp"

// A build or an experiment is a graph of stages. To make the graph does no work. It is then run, or
// asked for its size, or for the tasks that a cluster has still to do; see graph.hpp.
namespace pds {

/// An estimate of memory: without spilling, and with all the spilling that can be done.
struct Bytes {
  std::uint64_t usual = 0;
  std::uint64_t least = usual;

  Bytes operator+(Bytes more) const { return {usual + more.usual, least + more.least}; }
};

struct StageSize {
  /// What it works in, beyond the corpus and the results of its inputs.
  Bytes work;
  /// The part of that which its result goes on holding.
  Bytes result{};
};

struct Stage {
  /// The name under which another process may do it ahead: its kind, and then perhaps what tells it
  /// from the others of that kind, as in "profiles/3". Empty if it is left to whoever needs it.
  std::string task;
  StageSize size;
  /// Those that it asks for their results, unless it is done.
  std::vector<std::shared_ptr<const Stage>> inputs{};
  /// Where its result is kept, if it is.
  StageCache* cache = nullptr;
  StageKey key{};
  /// Whether it takes one thread however many there are, and so may run beside others.
  bool is_serial = false;
  /// Does it for the sake of the cache.
  std::function<void(const Runtime&)> run{};

  bool is_done() const { return cache != nullptr && cache->find(key); }
};

/// A stage that gives a T. For one thread at a time.
template <class T>
class StageOf : public Stage {
 public:
  using Path = std::filesystem::path;
  struct Steps {
    std::function<T(const Runtime&)> compute;
    /// These two are for a stage with a cache; see StageCache::get.
    std::function<void(const T&, const Path&, const Provenance&)> save{};
    std::function<T(const Path&, const Runtime&)> load{};
  };

  StageOf(Stage stage, Steps steps) : Stage(std::move(stage)), steps_(std::move(steps)) {
    run = [this](const Runtime& runtime) { take(runtime); };
  }
  StageOf(const StageOf&) = delete;
  StageOf& operator=(const StageOf&) = delete;

  /// Its result, from the cache or else computed.
  T take(const Runtime& runtime) const {
    return cache == nullptr ? steps_.compute(runtime) : through(*cache, runtime);
  }
  /// The same for several takers. It is held until `release`.
  const T& get(const Runtime& runtime) {
    if (!held_) held_.emplace(take(runtime));
    return *held_;
  }
  /// As `get`, for a result whose notes and cost have been told already, with a later stage's.
  const T& get_again(const Runtime& runtime) {
    if (held_ || !is_done()) return get(runtime);
    StageCache quiet = cache->quiet();
    Runtime silent = runtime;
    silent.observer = &silent_observer();
    return held_.emplace(through(quiet, silent));
  }
  void release() { held_.reset(); }

 private:
  T through(StageCache& kept, const Runtime& runtime) const {
    return kept.get(
        key, runtime, steps_.compute,
        [&](const T& result, const Path& path) { steps_.save(result, path, key.provenance); },
        [&](const Path& path) { return steps_.load(path, runtime); });
  }

  Steps steps_;
  std::optional<T> held_;
};

template <class T>
using StagePointer = std::shared_ptr<StageOf<T>>;

template <class T>
StagePointer<T> make_stage(Stage stage, typename StageOf<T>::Steps steps) {
  return std::make_shared<StageOf<T>>(std::move(stage), std::move(steps));
}

}  // namespace pds
