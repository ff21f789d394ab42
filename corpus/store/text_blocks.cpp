#include "corpus/store/text_blocks.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"

namespace pds {
namespace {

/// Far above any block that we write: a larger claim is damage.
constexpr std::uint64_t kMaxBlockBytes = std::uint64_t{512} << 20;

}  // namespace

std::string TextBlocks::compress(std::string_view text) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string frame(ZSTD_compressBound(text.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), text.data(), text.size());
  if (ZSTD_isError(size) != 0) throw Error("cannot compress: {}", ZSTD_getErrorName(size));
  return frame.substr(0, size);
}

void TextBlocks::add(std::string_view compressed) {
  owned_.insert(owned_.end(), compressed.begin(), compressed.end());
  ends_.push_back(owned_.size());
}

std::string TextBlocks::text(std::size_t block) const {
  const std::uint64_t begin = block == 0 ? 0 : ends_[block - 1];
  const std::string_view frame = bytes().substr(begin, ends_[block] - begin);
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  std::string text(size <= kMaxBlockBytes ? size : 0, '\0');
  const std::size_t got = ZSTD_decompress(text.data(), text.size(), frame.data(), frame.size());
  require(size <= kMaxBlockBytes && got == size);
  return text;
}

void TextBlocks::require(bool intact) const {
  if (container_) container_->require(intact, "a block of text is not as it was stored");
  if (!intact) throw Error("a block of text is too large to read back");
}

void TextBlocks::write(ContainerWriter& writer, const std::string& name) const {
  writer.add(name + ".blocks", bytes());
  writer.add(name + ".ends", ends_);
}

TextBlocks TextBlocks::read(const Container& container, const std::string& name) {
  TextBlocks blocks;
  const auto ends = container.read<std::uint64_t>(name + ".ends");
  const auto bytes = container.map<char>(name + ".blocks");
  blocks.ends_.assign(ends.begin(), ends.end());
  blocks.container_ = container;
  blocks.mapped_ = {bytes.data(), bytes.size()};
  blocks.require(std::is_sorted(ends.begin(), ends.end()) &&
                 bytes.size() == (ends.empty() ? 0 : ends.back()));
  return blocks;
}

}  // namespace pds
