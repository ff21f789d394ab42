#pragma once

#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string_view>

#include "corpus/vocabulary.hpp"

namespace pds {

/// Gives ids to strings in the order in which threads happen to meet them.
class SharedVocabulary {
 public:
  WordId add(std::string_view token) {
    const std::scoped_lock lock(mutex_);
    const std::size_t known = vocabulary_.size();
    const WordId id = vocabulary_.add(token);
    if (id == known) bytes_ += token.size();
    return id;
  }
  /// The length of all the strings.
  std::uint64_t bytes() {
    const std::scoped_lock lock(mutex_);
    return bytes_;
  }
  std::size_t size() {
    const std::scoped_lock lock(mutex_);
    return vocabulary_.size();
  }
  /// Once the threads are done. Its counts are 0.
  Vocabulary& finished() { return vocabulary_; }

 private:
  std::mutex mutex_;
  Vocabulary vocabulary_;
  std::uint64_t bytes_ = 0;
};

}  // namespace pds
