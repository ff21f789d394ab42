#pragma once

#include <string_view>

#include "base/runtime.hpp"

namespace pds::cli {

/// Writes to standard output, buffered. A failed write throws. Fits a TextSink.
void print(std::string_view text);
void flush_output();

/// Shows notes, warnings and the progress of long stages, with time left, on standard error.
Observer& console_observer();
/// Clears the terminal line that shows progress, before other text takes it.
void end_progress_line();

}  // namespace pds::cli
