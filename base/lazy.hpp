#pragma once

#include <mutex>
#include <optional>

namespace pds {

/// A value that is made when first needed, by one thread, and then kept. If making it throws, the
/// next call tries again.
template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) const {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.emplace(make());
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace pds
