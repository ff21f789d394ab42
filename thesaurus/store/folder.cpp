#include "thesaurus/store/folder.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/io/access.hpp"
#include "base/text.hpp"
#include "thesaurus/store/index.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWorkName = ".pds-build";

/// "KIND.FINGERPRINT.pds"
bool is_part_name(const fs::path& file) {
  const std::string name = file.filename().string();
  const auto pieces = split(name, '.');
  return pieces.size() == 3 && pieces[2] == "pds" && pieces[1].size() == 16 &&
         pieces[1].find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// A thesaurus whose index is damaged is still known by holding nothing but our names.
bool may_build_in(const fs::path& folder) {
  if (!fs::is_directory(folder)) return false;
  if (Container::kind_of(index_path(folder)) == kThesaurusFile.name) return true;
  if (!fs::exists(index_path(folder))) {
    return has_unfinished_build(folder) ||
           std::ranges::all_of(fs::directory_iterator(folder), [](const fs::path& item) {
             return item.filename() == kJobsFolder || item.filename() == kEditsFolder;
           });
  }
  return holds_parts(folder) &&
         std::ranges::all_of(fs::directory_iterator(folder), [&](const fs::path& item) {
           return is_part_name(item) || item == index_path(folder) ||
                  item.filename() == kEditsFolder || item.filename().string().starts_with('.');
         });
}

/// The file whose access a new part takes: itself from an earlier build, or else a part of its
/// kind, or else the index.
fs::path predecessor_of(const fs::path& part) {
  if (fs::exists(part)) return part;
  for (const fs::path& other : fs::directory_iterator(part.parent_path())) {
    if (is_part_name(other) && other.stem().stem() == part.stem().stem()) return other;
  }
  return index_path(part.parent_path());
}

fs::path checked(const fs::path& folder) {
  if (folder.empty()) throw UsageError("the name of the thesaurus folder is empty");
  refuse_dangling_link(folder);
  if (!fs::exists(folder) || may_build_in(folder)) return folder;
  throw Error("{}: exists and is not a pds thesaurus, so it is left alone; choose another name",
              folder.string());
}

FileLock lock_build(const fs::path& folder, FileLock::Kind kind) {
  make_private_folder(folder / kWorkName);
  FileLock lock(folder / kWorkName / "lock", kind);
  if (lock) return lock;
  throw Error("{}: another build is at work in this folder; wait for it, or choose another name",
              folder.string());
}

}  // namespace

fs::path index_path(const fs::path& folder) {
  return folder / kIndexName;
}

fs::path part_path(const fs::path& folder, FileKind kind, std::uint64_t fingerprint) {
  return folder / fmt::format("{}.{:016x}.pds", kind.name, fingerprint);
}

bool holds_parts(const fs::path& folder) {
  return std::ranges::any_of(fs::directory_iterator(folder), is_part_name);
}

bool has_unfinished_build(const fs::path& folder) {
  return fs::is_directory(folder / kWorkName);
}

void check_build_folder(const fs::path& folder) {
  checked(folder);
}

StageCache build_stages(const fs::path& folder, Observer& observer) {
  return {folder / kWorkName, observer};
}

FileLock join_build(const fs::path& folder) {
  return lock_build(checked(folder), FileLock::Kind::kShared);
}

BuildFolder::BuildFolder(const fs::path& folder, Observer& observer)
    : folder_(checked(folder)),
      is_new_(!fs::exists(folder)),
      work_(folder / kWorkName),
      lock_(lock_build(folder, FileLock::Kind::kExclusive)),
      cache_(work_, observer) {}

BuildFolder::~BuildFolder() {
  try {
    const auto holds_work = [](const StageCache::Usage& stage) { return stage.bytes > 0; };
    if (!finished_ && std::ranges::any_of(cache_.usage(), holds_work)) return;
    cache_.clear();
    fs::remove_all(work_);
    if (is_new_ && fs::is_empty(folder_)) fs::remove(folder_);
  } catch (const std::exception&) {
    // What is left does no harm, and the next build removes it.
  }
}

std::uint64_t BuildFolder::add_part(const fs::path& file, FileKind kind) {
  const std::uint64_t fingerprint = Container(file, kind).fingerprint();
  const fs::path part = *parts_.insert(part_path(folder_, kind, fingerprint)).first;
  std::error_code error;
  if (fs::equivalent(file, part, error)) return fingerprint;

  // Our own files get a second name where the file system allows it. A user's may yet be changed.
  if (std::ranges::mismatch(work_, file).in1 == work_.end()) {
    const fs::path link = scratch("link");
    fs::remove(link);
    fs::create_hard_link(file, link, error);
    if (!error) {
      copy_access(predecessor_of(part), link);
      fs::rename(link, part);
      return fingerprint;
    }
  }
  AtomicFile copy(part, predecessor_of(part));
  stream_mapped(MappedFile(file).bytes(), [&](auto piece) { copy.write(piece); });
  copy.commit();
  return fingerprint;
}

void BuildFolder::finish() {
  finished_ = true;
  for (const auto& item : fs::directory_iterator(folder_)) {
    if (is_part_name(item) && !parts_.contains(item)) fs::remove(item);
  }
}

}  // namespace pds
