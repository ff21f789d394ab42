#include "base/fingerprint.hpp"

#include <xxhash.h>

#include <memory>

#include "base/io/files.hpp"

namespace pds {

std::uint64_t fingerprint(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t fingerprint(std::string_view text, std::uint64_t seed) {
  return fingerprint(std::as_bytes(std::span(text)), seed);
}

std::uint64_t fingerprint_mapped(std::span<const std::byte> mapped, std::uint64_t seed) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_64bits_reset_withSeed(state.get(), seed);
  stream_mapped(mapped,
                [&](auto piece) { XXH3_64bits_update(state.get(), piece.data(), piece.size()); });
  return XXH3_64bits_digest(state.get());
}

std::uint64_t fingerprint_file(const std::filesystem::path& path, std::uint64_t seed) {
  return fingerprint_mapped(MappedFile(path).bytes(), seed);
}

}  // namespace pds
