#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/io/byte_source.hpp"

namespace pds {

/// Turns a compressed stream into what it holds. `name` is for messages.
using Decompressor = ByteStream (*)(ByteStream input, const std::string& name);

inline constexpr std::size_t kCompressionMagicBytes = 10;

/// For a stream that starts with these bytes; null unless it is gzip, zstd, xz or bzip2.
Decompressor decompressor_for(std::string_view start);

}  // namespace pds
