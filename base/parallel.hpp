#pragma once

#include <cstddef>
#include <functional>

namespace pds {

/// Calls `task(index, worker)` for every index below `count`. Indices are handed out in order to
/// up to `threads` workers, numbered from 0 so that each can own scratch space. The first
/// exception stops the handing out and is rethrown.
void parallel_for(std::size_t count, int threads,
                  const std::function<void(std::size_t index, int worker)>& task);

/// The same over [0, count) cut into blocks of `block`, whatever the number of threads.
void parallel_blocks(
    std::size_t count, std::size_t block, int threads,
    const std::function<void(std::size_t begin, std::size_t end, int worker)>& task);

/// Runs `make(index)` in parallel, and what each returns one at a time, in the order of the
/// indices.
void parallel_in_order(std::size_t count, int threads,
                       const std::function<std::function<void()>(std::size_t)>& make);

}  // namespace pds
