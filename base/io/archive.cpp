#include "base/io/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unicode/unistr.h>
#include <unistd.h>

#include <clocale>

#include "base/text.hpp"

namespace pds {
namespace {

bool starts_zip(ByteSource& source) {
  return source.peek(4) == "PK\3\4" || source.peek(4) == "PK\5\6";
}

/// libarchive spells names in the thread's locale, and in the "C" locale loses any beyond ASCII.
int next_header_in_utf8(archive* reader, archive_entry** entry) {
  static const locale_t kUtf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(kUtf8);
  const int status = archive_read_next_header(reader, entry);
  uselocale(before);
  return status;
}

}  // namespace

bool Archive::starts(ByteSource& source) {
  using std::string_view_literals::operator""sv;
  constexpr std::size_t kTarMagicAt = 257;
  const std::string_view start = source.peek(kTarMagicAt + 8);
  const std::string_view magic = start.substr(std::min(kTarMagicAt, start.size()));
  return magic.starts_with("ustar\0"sv) || magic == "ustar  \0"sv || starts_zip(source);
}

Archive::Archive(ByteStream input, std::string name)
    : input_(std::move(input)),
      name_(std::move(name)),
      reader_(archive_read_new(), archive_read_free) {}

Archive::Archive(ByteSource& source)
    : Archive([&source] { return source.read_some(); }, source.name()) {
  archive* reader = reader_.get();
  if (!starts_zip(source)) {
    archive_read_support_format_tar(reader);
    // It then reads on past an end mark, to the checksum of a compressed tar or to a joined tar.
    archive_read_set_options(reader, "read_concatenated_archives");
    check(archive_read_open(reader, this, nullptr, supply, nullptr) == ARCHIVE_OK);
    return;
  }
  // Read as a stream, a zip would silently lose a member whose header is damaged.
  archive_read_support_format_zip_seekable(reader);
  int status = ARCHIVE_OK;
  if (const int descriptor = source.seekable_descriptor(); descriptor >= 0) {
    lseek(descriptor, 0, SEEK_SET);
    status = archive_read_open_fd(reader, descriptor, 1 << 16);
  } else {
    held_ = source.read_all(kMaxHeldZipBytes, "a zip in a pipe or in another archive");
    status = archive_read_open_memory(reader, held_.data(), held_.size());
  }
  if (status != ARCHIVE_OK) throw damaged_input(name_, "the zip has no directory at its end");
}

ByteStream Archive::decompress(ByteStream input, const std::string& name) {
  const std::shared_ptr<Archive> self(new Archive(std::move(input), name));
  archive* reader = self->reader_.get();
  archive_read_support_filter_xz(reader);
  archive_read_support_filter_bzip2(reader);
  archive_read_support_format_raw(reader);
  archive_read_support_format_empty(reader);
  self->check(archive_read_open(reader, self.get(), nullptr, supply, nullptr) == ARCHIVE_OK);
  archive_entry* entry = nullptr;
  const int status = archive_read_next_header(reader, &entry);
  // A read that fails at once looks to libarchive like an empty file, but leaves its reason.
  self->check(status == ARCHIVE_EOF ? archive_errno(reader) == 0 : status == ARCHIVE_OK);
  if (status == ARCHIVE_EOF) return stream_of({});
  return [self] { return self->read_some(); };
}

std::int64_t Archive::supply(archive* /*reader*/, void* owner, const void** block) {
  auto& self = *static_cast<Archive*>(owner);
  try {
    const std::span<const char> bytes = self.input_();
    *block = bytes.data();
    return static_cast<std::int64_t>(bytes.size());
  } catch (...) {
    self.failure_ = std::current_exception();
    return ARCHIVE_FATAL;
  }
}

void Archive::check(bool sound) const {
  if (failure_) std::rethrow_exception(failure_);
  if (!sound) throw damaged_input(name_, archive_error_string(reader_.get()));
}

bool Archive::next(Member& member) {
  archive* reader = reader_.get();
  archive_entry* entry = nullptr;
  do {
    const int status = next_header_in_utf8(reader, &entry);
    // A warning is about a name's spelling. ARCHIVE_RETRY offers to skip a damaged header.
    check(status == ARCHIVE_OK || status == ARCHIVE_EOF || status == ARCHIVE_WARN);
    if (status == ARCHIVE_EOF) {
      const bool tar = (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
      if (tar && archive_filter_bytes(reader, 0) == archive_read_header_position(reader)) {
        throw damaged_input(name_, "the tar has no end mark");
      }
      return false;
    }
  } while (archive_entry_filetype(entry) == AE_IFDIR);
  const char* spelled = archive_entry_pathname(entry);
  std::string_view path = spelled != nullptr ? spelled : "unnamed";
  // A zip's names are in the code page of the IBM PC unless they are UTF-8 (APPNOTE, appendix D).
  std::string recoded;
  if (!is_utf8(path) && (archive_format(reader) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP)
    path = icu::UnicodeString(spelled, "IBM437").toUTF8String(recoded);
  while (path.starts_with("./") || path.starts_with('/')) path.remove_prefix(1);
  if (archive_entry_is_encrypted(entry) != 0) {
    throw Error("{}: {} is locked with a password; unpack the archive first", name_, path);
  }
  member = {std::string(path),
            archive_entry_filetype(entry) == AE_IFREG && archive_entry_hardlink(entry) == nullptr};
  return true;
}

std::span<const char> Archive::read_some() {
  for (;;) {
    const void* block = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    const int status = archive_read_data_block(reader_.get(), &block, &size, &offset);
    check(status == ARCHIVE_OK || status == ARCHIVE_EOF);
    if (status == ARCHIVE_EOF) return {};
    if (size > 0) return {static_cast<const char*>(block), size};
  }
}

}  // namespace pds
