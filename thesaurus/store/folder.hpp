#pragma once

#include <cstdint>
#include <filesystem>
#include <set>

#include "base/io/file_lock.hpp"
#include "base/stages/stage_cache.hpp"

// A thesaurus folder holds an index, and parts that are named by their fingerprints. New parts can
// therefore lie beside old ones, and renaming the index switches from one thesaurus to the next.
namespace pds {

/// Where a thesaurus folder or a results folder keeps the logs of a cluster's jobs.
inline constexpr std::string_view kJobsFolder = ".pds-jobs";
/// Where a thesaurus folder keeps the reader's edits.
inline constexpr std::string_view kEditsFolder = "edits";

std::filesystem::path index_path(const std::filesystem::path& folder);
std::filesystem::path part_path(const std::filesystem::path& folder, FileKind kind,
                                std::uint64_t fingerprint);
/// Whether a file in `folder` has the name of a part.
bool holds_parts(const std::filesystem::path& folder);
/// Whether a build in `folder` has begun and not finished.
bool has_unfinished_build(const std::filesystem::path& folder);
/// Throws unless `folder` is new, empty or a thesaurus's.
void check_build_folder(const std::filesystem::path& folder);
/// The stages of an unfinished build, for a process that does only a part of it.
StageCache build_stages(const std::filesystem::path& folder, Observer& observer);
/// Any number of such processes may hold this, and it keeps a BuildFolder out. Throws if there is
/// one.
FileLock join_build(const std::filesystem::path& folder);

/// A thesaurus folder while one process builds in it. Finished stages wait in a hidden folder
/// inside it, where a later build finds them if this one does not finish.
class BuildFolder {
 public:
  /// Throws unless `folder` is new, empty or a thesaurus's, and no other build is at work in it.
  BuildFolder(const std::filesystem::path& folder, Observer& observer);
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;
  /// Leaves no trace of a build that finished no stage.
  ~BuildFolder();

  StageCache& cache() { return cache_; }
  /// A place for a file that is not a stage.
  std::filesystem::path scratch(std::string_view name) const { return work_ / name; }
  /// Makes a stored file of this kind a part, and returns its fingerprint.
  std::uint64_t add_part(const std::filesystem::path& file, FileKind kind);
  /// Once the new index is written: removes the older parts and the stages.
  void finish();

 private:
  std::filesystem::path folder_;
  bool is_new_;
  std::filesystem::path work_;
  FileLock lock_;
  StageCache cache_;
  std::set<std::filesystem::path> parts_;
  bool finished_ = false;
};

}  // namespace pds
