#include "baselines/imported/vector_collector.hpp"

#include <algorithm>
#include <utility>

#include "base/budget.hpp"
#include "base/error.hpp"
#include "base/text.hpp"

namespace pds {

VectorCollector::VectorCollector(std::string file, std::uint64_t dimensions,
                                 std::optional<std::uint64_t> claimed, const Runtime& runtime)
    : file_(std::move(file)),
      dimensions_(dimensions),
      claimed_(claimed),
      runtime_(runtime),
      // `add` asks the budget itself, and can name the amount.
      progress_(runtime, "reading vectors", claimed.value_or(0)) {
  if (dimensions < 1 || dimensions > Embeddings::kMaxDimensions) {
    throw Error("{}: the vectors have {} dimensions; the limits are 1 and {}", file_, dimensions,
                Embeddings::kMaxDimensions);
  }
}

void VectorCollector::add(std::string key, std::span<const float> vector) {
  constexpr std::uint64_t kProgressStep = 256;
  if (++count_ % kProgressStep == 0) progress_.advance(kProgressStep);
  if (trim(key).empty()) {
    ++blank_;
    return;
  }
  if (!seen_.insert(key).second) {
    if (first_repeated_.empty()) first_repeated_ = key;
    return;
  }
  check_memory(key.size());
  keys_.push_back(std::move(key));
  const std::size_t filled = values_.size();
  // A header that has proved an eighth true saves the last, largest copies.
  if (claimed_ && *claimed_ <= 8 * count_) values_.reserve(*claimed_ * dimensions_);
  values_.resize(filled + dimensions_);
  std::ranges::copy(vector, values_.data() + filled);
}

// The size of a compressed file says little, so the budget is asked every few megabytes. It must
// have room for one copy of the values, and for the vectors that the header says are still to come.
void VectorCollector::check_memory(std::size_t key_bytes) {
  constexpr std::uint64_t kStep = 4 << 20;
  constexpr std::uint64_t kBytesAKey = 160;
  const std::uint64_t vector_bytes = dimensions_ * sizeof(float);
  const std::uint64_t before =
      std::exchange(bytes_, bytes_ + vector_bytes + 2 * key_bytes + kBytesAKey);
  if (before / kStep == bytes_ / kStep) return;
  const std::uint64_t total =
      std::max(count_, std::min<std::uint64_t>(claimed_.value_or(0), UINT32_MAX));
  require_memory(fmt::format("reading {}{} vectors of {}", claimed_ ? "the " : "just the first ",
                             total, file_),
                 kStep + total * vector_bytes + (total - count_) * (bytes_ / count_),
                 "keep fewer vectors");
}

void VectorCollector::add_unreadable() {
  ++count_;
  ++unreadable_;
}

Embeddings VectorCollector::finish() && {
  if (claimed_ && *claimed_ != count_) {
    throw error_at(file_, 1,
                   fmt::format("the header says {} vectors, but the file has {}; get the whole "
                               "file again, or correct the header",
                               *claimed_, count_));
  }
  std::string left_out;
  const auto report = [&](std::uint64_t count, std::string_view problem) {
    if (count == 0) return;
    left_out += fmt::format("{} {} vector(s) whose key {}", left_out.empty() ? "left out" : ", and",
                            count, problem);
  };
  report(blank_, "is blank");
  report(unreadable_, "is not UTF-8 (cut inside a character, or in another encoding)");
  report(count_ - blank_ - unreadable_ - keys_.size(),
         fmt::format("had come before, first '{}'", first_repeated_));
  if (!left_out.empty()) runtime_.observer->warning(fmt::format("{}: {}", file_, left_out));
  if (keys_.empty()) throw Error("{}: the file has no vectors", file_);
  return {std::move(keys_), dimensions_, std::move(values_)};
}

}  // namespace pds
