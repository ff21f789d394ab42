#pragma once

#include <zlib.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace pds {

/// Decompresses gzip members, one after another. libarchive's own gzip filter checks no CRC and
/// stops quietly at a damaged header, so it would pass wrong text on as right.
class Gunzip {
 public:
  /// Gives the next compressed bytes; none at the end.
  using Input = std::function<std::span<const char>()>;

  /// `name` is for messages.
  Gunzip(Input input, std::string name);
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip();

  /// The next bytes, valid until the next call; empty at the end.
  std::span<const char> read_some();

 private:
  [[noreturn]] void fail(const char* reason) const;

  Input input_;
  std::string name_;
  z_stream stream_{};
  std::vector<char> output_;
  bool inside_member_ = false;
};

}  // namespace pds
