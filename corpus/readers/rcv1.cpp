#include <archive.h>
#include <archive_entry.h>

#include <array>
#include <exception>

#include "base/error.hpp"
#include "base/io/byte_source.hpp"
#include "corpus/characters.hpp"
#include "corpus/readers/story.hpp"

namespace pds {
namespace {

/// Reads a zip or tar of stories, or one story on its own.
class Rcv1Reader : public PassageReader {
 public:
  Rcv1Reader(const std::filesystem::path& path, Observer& observer)
      : source_(path), observer_(observer), archive_(archive_read_new(), archive_read_free) {
    archive_read_support_format_zip_streamable(archive_.get());
    archive_read_support_format_tar(archive_.get());
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
    if (archive_read_open(archive_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
  }

  bool next(Passage& passage) override {
    while (taken_ == paragraphs_.size()) {
      if (!read_story()) return false;
    }
    passage = std::move(paragraphs_[taken_++]);
    return true;
  }

  std::uint64_t stored_bytes_read() const override { return source_.stored_bytes_read(); }

 private:
  static la_ssize_t supply(archive* /*reader*/, void* owner, const void** block) {
    auto& self = *static_cast<Rcv1Reader*>(owner);
    try {
      const std::span<const char> bytes = self.source_.read_some();
      *block = bytes.data();
      return static_cast<la_ssize_t>(bytes.size());
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  [[noreturn]] void fail() const {
    if (failure_) std::rethrow_exception(failure_);
    const char* reason = archive_error_string(archive_.get());
    throw Error("{}: cannot read: {}; the archive may be cut short or damaged, so get it again",
                source_.name(), reason != nullptr ? reason : "it ends too soon");
  }

  bool read_story() {
    for (archive_entry* entry = nullptr;;) {
      // A warning is about a member's name that the locale cannot spell.
      const int status = archive_read_next_header(archive_.get(), &entry);
      if (status < ARCHIVE_WARN || failure_) fail();
      if (status == ARCHIVE_EOF) return finish();
      std::string name = source_.name();
      if (archive_format(archive_.get()) != ARCHIVE_FORMAT_RAW) {
        const char* spelled = archive_entry_pathname(entry);
        const std::filesystem::path member = spelled != nullptr ? spelled : "unnamed.xml";
        if (archive_entry_filetype(entry) == AE_IFDIR) continue;
        if (member.filename().string().starts_with('.')) continue;
        if (ascii_lower(member.extension().string()) != ".xml") {
          if (skipped_++ == 0) first_skipped_ = member.string();
          continue;
        }
        name += '/' + member.string();
      }
      paragraphs_ = parse_story(read_member(name), name);
      taken_ = 0;
      return true;
    }
  }

  std::string read_member(const std::string& name) {
    std::string bytes;
    for (std::array<char, 1 << 14> block; bytes.size() <= kMaxStoryBytes;) {
      const la_ssize_t size = archive_read_data(archive_.get(), block.data(), block.size());
      if (size < 0 || failure_) fail();
      if (size == 0) return bytes;
      bytes.append(block.data(), size);
    }
    throw Error("{}: larger than the limit of {} MB for one story; is this the right file?", name,
                kMaxStoryBytes >> 20);
  }

  bool finish() {
    // A compressed tar's checksum comes after its last member.
    while (!source_.read_some().empty()) {
    }
    if (skipped_ > 0) {
      observer_.warning(
          fmt::format("{}: members that are not .xml files were left out: {}, such as {}",
                      source_.name(), skipped_, first_skipped_));
    }
    return false;
  }

  ByteSource source_;
  Observer& observer_;
  std::exception_ptr failure_;
  std::unique_ptr<archive, decltype(&archive_read_free)> archive_;
  std::vector<Passage> paragraphs_;
  std::size_t taken_ = 0;
  std::uint64_t skipped_ = 0;
  std::string first_skipped_;
};

}  // namespace

std::unique_ptr<PassageReader> open_rcv1(const std::filesystem::path& path, Observer& observer) {
  return std::make_unique<Rcv1Reader>(path, observer);
}

}  // namespace pds
