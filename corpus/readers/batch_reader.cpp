#include "corpus/readers/batch_reader.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "base/io/files.hpp"
#include "base/store/container.hpp"

namespace pds {

BatchReader::BatchReader(std::span<const std::filesystem::path> files,
                         const CorpusSettings& settings, Observer& observer)
    : waiting_(files), settings_(settings), observer_(observer) {
  bool sized = true;
  for (const std::filesystem::path& file : files) {
    std::error_code ignored;
    if (file == "-" || std::filesystem::is_other(file, ignored)) {
      sized = false;
    } else {
      close(open_for_reading(file));
      if (const auto kind = Container::kind_of(file)) {
        throw Error(
            "{}: this is a {} file of pds, not text; a stored corpus must be the only input, and "
            "'pds corpus export' gives its tokens",
            file.string(), *kind);
      }
      total_bytes_ += std::filesystem::file_size(file);
    }
  }
  if (!sized) total_bytes_ = 0;
}

std::unique_ptr<PassageReader> BatchReader::open(const std::filesystem::path& path) const {
  switch (settings_.format) {
    case InputFormat::kTokens:
      return open_tokens(path, settings_.encoding);
    case InputFormat::kConllu:
      return open_conllu(path, settings_.encoding);
    case InputFormat::kVertical:
      return open_vertical(path, settings_);
    case InputFormat::kRcv1:
      return open_rcv1(path, observer_);
    default:
      return open_text(path, settings_, observer_);
  }
}

std::vector<Passage> BatchReader::next() {
  constexpr std::size_t kBatchBytes = 128 << 10;
  std::vector<Passage> batch;
  for (std::size_t bytes = 0; bytes < kBatchBytes && (reader_ || !waiting_.empty());) {
    if (!reader_) {
      reader_ = open(waiting_.front());
      waiting_ = waiting_.subspan(1);
      document_.reset();
    }
    if (Passage passage; reader_->next(passage)) {
      if (!document_ || document_->file != passage.file) {
        document_ = std::make_shared<Document>(Document{passage.file});
      }
      passage.document = document_;
      bytes += passage.text.size() + 1;
      batch.push_back(std::move(passage));
    } else {
      finished_bytes_ = bytes_read();
      reader_.reset();
    }
  }
  return batch;
}

std::uint64_t BatchReader::bytes_read() const {
  return finished_bytes_ + (reader_ ? reader_->stored_bytes_read() : 0);
}

}  // namespace pds
