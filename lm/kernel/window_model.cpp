#include "lm/kernel/window_model.hpp"

#include "base/fingerprint.hpp"

namespace pds {

SlotContext context_at(std::span<const WordId> tokens, Position position, int window,
                       std::size_t length) {
  const auto most = static_cast<std::size_t>(window);
  const std::size_t end = position + length;
  std::size_t left = 0;
  while (left < most && tokens[position - left] != kSentenceStart) ++left;
  std::size_t right = 0;
  while (right < most && tokens[end + right - 1] != kSentenceEnd) ++right;
  return {tokens.subspan(position - left, left), tokens.subspan(end, right)};
}

std::uint64_t SlotContext::identity() const {
  return fingerprint(std::as_bytes(right), fingerprint(std::as_bytes(left)));
}

}  // namespace pds
