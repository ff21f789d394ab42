#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

namespace pds {

/// XXH3 hashes that tell inputs apart. Chain several by passing one as the next one's seed.
std::uint64_t fingerprint(std::span<const std::byte> bytes, std::uint64_t seed = 0);
std::uint64_t fingerprint(std::string_view text, std::uint64_t seed = 0);
/// The same, without holding them all if a file lies behind them.
std::uint64_t fingerprint_mapped(std::span<const std::byte> mapped, std::uint64_t seed = 0);
/// Of the file's bytes, whatever its name and date.
std::uint64_t fingerprint_file(const std::filesystem::path& path, std::uint64_t seed = 0);

}  // namespace pds
