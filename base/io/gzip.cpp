#include "base/io/gzip.hpp"

#include <new>

#include "base/error.hpp"

namespace pds {

Gunzip::Gunzip(Input input, std::string name)
    : input_(std::move(input)), name_(std::move(name)), output_(1 << 16) {
  constexpr int kGzipOnly = 16;
  if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) throw std::bad_alloc();
}

Gunzip::~Gunzip() {
  inflateEnd(&stream_);
}

void Gunzip::fail(const char* reason) const {
  throw Error("{}: cannot read: {}; the file may be cut short or damaged, so get it again", name_,
              reason != nullptr ? reason : "bad compressed data");
}

std::span<const char> Gunzip::read_some() {
  stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
  stream_.avail_out = static_cast<uInt>(output_.size());
  while (stream_.avail_out == output_.size()) {
    if (stream_.avail_in == 0) {
      const std::span<const char> bytes = input_();
      if (bytes.empty() && inside_member_) fail("the gzip data ends too soon");
      if (bytes.empty()) break;
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
      stream_.avail_in = static_cast<uInt>(bytes.size());
    }
    if (!inside_member_ && *stream_.next_in == 0) {  // Padding, which gzip allows too.
      ++stream_.next_in;
      --stream_.avail_in;
      continue;
    }
    const int status = inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) fail(stream_.msg);
    inside_member_ = status == Z_OK;
    if (!inside_member_) inflateReset(&stream_);
  }
  return {output_.data(), output_.size() - stream_.avail_out};
}

}  // namespace pds
