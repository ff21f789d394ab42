#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "base/error.hpp"
#include "base/runtime.hpp"

// The memory budget of the process: Runtime::memory, less what the process is measured to hold.
//
// An entry point opens it, and says what the whole job needs. Algorithms only take their arrays
// (base/memory.hpp), and the allocator puts each in memory or in a scratch file. The process holds
// just the pages of such a file that were touched since the budget last handed them back, so an
// array that is used in order takes little. Those that are used at random must fit together.
//
// Without an open budget nothing is limited, and these calls do nothing.
namespace pds {

/// Work does not fit in the budget.
class OverBudget : public Error {
 public:
  using Error::Error;
};

/// Does the `work` within `runtime.memory`. Throws OverBudget if the process's peak passed it.
/// Calls may nest or overlap, and the latest limit holds.
void within_budget(const Runtime& runtime, const std::function<void()>& work);

/// The bytes that may still be taken, for work that sizes its passes; UINT64_MAX without a limit.
std::uint64_t spare_memory();

/// Throws unless `bytes` more fit, and keeps that much room from then on. The message names the
/// `work` ("this thesaurus"), a limit that will do for all that was required or expected so far,
/// and the `alternative` to raising it ("use a lower order").
void require_memory(std::string_view work, std::uint64_t bytes, std::string_view alternative);

/// The same for a guess at what later steps will need, which is no reason to refuse. It holds until
/// the next guess.
void expect_memory(std::uint64_t bytes);

/// Throws unless work whose arrays take `bytes` fits in memory or in the folder for scratch files.
void require_scratch(std::string_view work, std::uint64_t bytes);

// For base/ alone.

/// Between two steps of work: hands back mapped pages if the process nears the limit, and throws if
/// it has passed it.
void mind_budget();
/// Before work that may turn to other arrays. Used at random, a mapped one comes in within
/// microseconds, so the pages of the earlier work go first.
void make_way();
/// Throws if the peak has passed the limit.
void check_peak();
/// The pages of a scratch file for a large array, or null if it is to lie in memory. `in_memory`
/// is the size of those that do. Throws if it fits in neither.
void* place_array(std::size_t bytes, bool may_spill, std::uint64_t in_memory);

}  // namespace pds
