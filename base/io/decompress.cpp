#include "base/io/decompress.hpp"

#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>
#include <new>

#include "base/io/archive.hpp"

namespace pds {
namespace {

/// Decompresses gzip members, one after another. libarchive's own gzip filter checks no CRC and
/// stops quietly at a damaged header, so it would pass wrong text on as right.
class Gunzip {
 public:
  Gunzip(ByteStream input, std::string name) : input_(std::move(input)), name_(std::move(name)) {
    constexpr int kGzipOnly = 16;
    if (inflateInit2(&stream_, MAX_WBITS + kGzipOnly) != Z_OK) throw std::bad_alloc();
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { inflateEnd(&stream_); }

  std::span<const char> read_some() {
    stream_.next_out = reinterpret_cast<Bytef*>(output_.data());
    stream_.avail_out = static_cast<uInt>(output_.size());
    while (stream_.avail_out == output_.size()) {
      if (stream_.avail_in == 0) {
        const std::span<const char> bytes = input_();
        if (bytes.empty() && inside_member_)
          throw damaged_input(name_, "the gzip data ends too soon");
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
      if (status != Z_OK && status != Z_STREAM_END) throw damaged_input(name_, stream_.msg);
      inside_member_ = status == Z_OK;
      if (!inside_member_) inflateReset(&stream_);
    }
    return {output_.data(), output_.size() - stream_.avail_out};
  }

 private:
  ByteStream input_;
  std::string name_;
  z_stream stream_{};
  std::array<char, 1 << 16> output_;
  bool inside_member_ = false;
};

/// Decompresses zstd frames. libarchive's own filter refuses the window of `zstd --long=31`.
class Unzstd {
 public:
  Unzstd(ByteStream input, std::string name) : input_(std::move(input)), name_(std::move(name)) {
    if (!context_) throw std::bad_alloc();
    ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
  }

  std::span<const char> read_some() {
    ZSTD_outBuffer out{output_.data(), output_.size(), 0};
    while (out.pos == 0) {
      // After a full buffer, the decoder may hold more output without needing more input.
      if (in_.pos == in_.size && !(inside_frame_ && filled_)) {
        const std::span<const char> bytes = input_();
        if (bytes.empty() && inside_frame_)
          throw damaged_input(name_, "the zstd data ends too soon");
        if (bytes.empty()) break;
        in_ = {bytes.data(), bytes.size(), 0};
      }
      const std::size_t result = ZSTD_decompressStream(context_.get(), &out, &in_);
      if (ZSTD_isError(result) != 0) throw damaged_input(name_, ZSTD_getErrorName(result));
      inside_frame_ = result != 0;
      filled_ = out.pos == out.size;
    }
    return {output_.data(), out.pos};
  }

 private:
  ByteStream input_;
  std::string name_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  ZSTD_inBuffer in_{};
  std::array<char, 1 << 17> output_;
  bool inside_frame_ = false;
  bool filled_ = false;
};

template <class Decoder>
ByteStream decoded_by(ByteStream input, const std::string& name) {
  return [decoder = std::make_shared<Decoder>(std::move(input), name)] {
    return decoder->read_some();
  };
}

}  // namespace

Decompressor decompressor_for(std::string_view start) {
  if (start.starts_with("\x1f\x8b")) return decoded_by<Gunzip>;
  // pzstd starts with a skippable frame, whose first byte is 0x50 to 0x5f.
  const bool skippable =
      start.size() > 4 && (start[0] & 0xf0) == 0x50 && start.substr(1, 3) == "\x2a\x4d\x18";
  if (skippable || start.starts_with("\x28\xb5\x2f\xfd")) return decoded_by<Unzstd>;
  // After bzip2's letters and level comes the mark of a block, or of the end.
  const bool bzip2 =
      start.starts_with("BZh") && (start.ends_with("1AY&SY") || start.ends_with("\x17rE8P\x90"));
  return bzip2 || start.starts_with("\3757zXZ") ? Archive::decompress : nullptr;
}

}  // namespace pds
