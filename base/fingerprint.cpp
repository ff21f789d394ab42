#include "base/fingerprint.hpp"

#include <xxhash.h>

#include "base/io/files.hpp"

namespace pds {

std::uint64_t fingerprint(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t fingerprint(std::string_view text, std::uint64_t seed) {
  return fingerprint(std::as_bytes(std::span(text)), seed);
}

std::uint64_t fingerprint_file(const std::filesystem::path& path, std::uint64_t seed) {
  return fingerprint(MappedFile(path).bytes(), seed);
}

}  // namespace pds
