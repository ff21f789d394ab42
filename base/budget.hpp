#pragma once

#include <cstdint>
#include <string_view>

#include "base/error.hpp"
#include "base/runtime.hpp"

// The memory budget: Runtime::memory, less what the process is measured to hold. Work says only
// what it is about to add, so no step needs to know what the others keep. Pages of mapped files,
// the arrays of base/scratch.hpp among them, are handed back whenever the room is needed.
namespace pds {

/// Work does not fit in the budget.
class OverBudget : public Error {
 public:
  using Error::Error;
};

/// The bytes that may still be taken; UINT64_MAX without a limit.
std::uint64_t spare_memory(const Runtime& runtime);

/// Throws unless `bytes` more fit. The message names the `work` ("ranking the neighbours"), a limit
/// that would do, and the `alternative` to raising it ("use a lower order").
void require_memory(const Runtime& runtime, std::string_view work, std::uint64_t bytes,
                    std::string_view alternative);

/// Hands back the mapped pages if the process nears the limit, and throws if it is still over it.
/// Call it after touching a few megabytes of them; every step of a Progress does.
void mind_budget(const Runtime& runtime, std::string_view work);

}  // namespace pds
