#pragma once

#include "base/runtime.hpp"

namespace pds::cli {

/// Returns in a child process, and again in a new one, with true, whenever that is killed by a
/// signal. The calling process only waits. It ends as the child does, and takes the child with it.
/// A child that crashes first calls `last_words`, in a signal handler.
/// Call it before any thread is started.
bool fork_again_after_each_crash(void (*last_words)(), Observer& observer);

}  // namespace pds::cli
