#pragma once

#include <string_view>

// Has the assembler copy a file into the read-only data, and defines name() as its bytes.
// clang-format off
#define PDS_EMBED(name, path)                                  \
  asm(".pushsection .rodata\n"                                 \
      ".balign 64\n"                                           \
      "pds_" #name "_begin: .incbin \"" path "\"\n"            \
      "pds_" #name "_end:\n"                                   \
      ".popsection");                                          \
  extern "C" [[gnu::visibility("hidden")]] const char pds_##name##_begin[]; \
  extern "C" [[gnu::visibility("hidden")]] const char pds_##name##_end[];   \
  static std::string_view name() { return {pds_##name##_begin, pds_##name##_end}; }
// clang-format on
