#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "corpus/readers/input_walk.hpp"
#include "corpus/readers/other_format.hpp"
#include "corpus/readers/registry.hpp"

namespace pds {

/// The passages of many files and archives, one file after another, in batches of a few
/// milliseconds' work. A file that holds no documents, such as an image, is left out, unless it is
/// the only input. At the end the observer is told what was read as what, and what was left out.
class BatchReader {
 public:
  /// Fails at once if a file cannot be opened. The arguments must outlive the reader.
  BatchReader(std::span<const std::filesystem::path> files, const CorpusSettings& settings,
              Observer& observer);

  /// Leaves out these files, named as `list_files` names them, as being metadata.
  void pass_over(std::set<std::string> names) { metadata_ = std::move(names); }

  /// Empty at the end.
  std::vector<Passage> next();

  // For a look at a part of the input.

  /// Opens only the files and members for whose names this is true.
  void choose_files(std::function<bool(const std::string&)> is_wanted) {
    is_wanted_ = std::move(is_wanted);
  }
  /// In place of `next`; false at the end.
  bool next_passage(Passage& passage);
  /// What the last passage's file is read as.
  InputFormat format() const { return input_->format; }
  /// Passes over the rest of that file.
  void leave_file();

  /// The stored (compressed) size of all the files; 0 if one is a pipe.
  std::uint64_t total_bytes() const { return total_bytes_; }
  std::uint64_t bytes_read();

 private:
  bool open_next();
  void open_or_leave_out();
  const FormatEntry* choose_format();
  void refuse_unread_format();
  /// `kind` says what such files are, as in "not text".
  void leave_out(const std::string& kind, std::string_view name);
  std::string summary() const;

  std::span<const std::filesystem::path> waiting_;
  bool one_path_;
  const CorpusSettings& settings_;
  Observer& observer_;
  std::set<std::string> metadata_;
  std::function<bool(const std::string&)> is_wanted_;
  Remarks remarks_{observer_};
  std::map<InputFormat, std::uint64_t> read_;
  std::map<std::string, FirstFew> left_out_;
  MarkupWatch markup_;
  std::optional<InputWalk> walk_;
  std::optional<InputFile> input_;
  std::unique_ptr<PassageReader> reader_;
  std::uint64_t total_bytes_ = 0;
  std::uint64_t finished_bytes_ = 0;
  std::uint64_t bytes_read_ = 0;
  bool finished_ = false;
};

/// A batch of the passages that `next` fills, as PassageReader::next does.
std::vector<Passage> read_batch(const std::function<bool(Passage&)>& next);

/// Gives the names of the files, and in place of an archive those of its members. A pipe is not
/// read.
void list_files(std::span<const std::filesystem::path> files,
                const std::function<void(const std::string&)>& visit);

/// Throws if the regular file is by both its name and its bytes no document, as an image is. It is
/// for a file that the user named, which BatchReader cannot tell from one found in a folder.
void refuse_if_not_text(const std::filesystem::path& file);

}  // namespace pds
