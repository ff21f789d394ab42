#include "thesaurus/edits/sheets.hpp"

#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>
#include <sstream>
#include <thread>

#include "base/error.hpp"
#include "base/fingerprint.hpp"
#include "base/io/access.hpp"
#include "base/io/file_lock.hpp"
#include "base/io/files.hpp"
#include "thesaurus/store/folder.hpp"

namespace pds {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostSheetBytes = 64 << 20;

fs::path sheet_path(const fs::path& folder, std::string_view name) {
  return folder / kEditsFolder / fmt::format("{}.csv", name);
}

void require_writable(const fs::path& path) {
  if (access(path.c_str(), W_OK) == 0 || errno == ENOENT) return;
  throw Error(
      "{}: edits cannot be saved here: {}; allow writing to it, or work on a copy of the thesaurus",
      path.string(), std::strerror(errno));
}

/// Its file is removed afterwards, since the next user may not be allowed to open it.
struct TurnToWrite {
  fs::path file;
  FileLock lock;

  ~TurnToWrite() { unlink(file.c_str()); }
};

FileLock wait_for_lock(const fs::path& file) {
  using std::chrono::steady_clock;
  const auto deadline = steady_clock::now() + std::chrono::seconds(45);
  for (; steady_clock::now() < deadline;
       std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    if (FileLock lock(file); lock) return lock;
  }
  throw Error("{}: another edit is still being saved; try again", file.parent_path().string());
}

}  // namespace

fs::path edits_file(const fs::path& folder, std::string_view name) {
  const fs::path file = sheet_path(folder, name);
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  // Any other failure is for the reader of the file to report.
  return size == 0 || error == std::errc::no_such_file_or_directory ? fs::path() : file;
}

std::uint64_t state_of_edits(const fs::path& folder, std::string_view name) {
  // It is not mapped, since an editor may truncate it at any time.
  std::ostringstream bytes;
  bytes << std::ifstream(sheet_path(folder, name), std::ios::binary).rdbuf();
  return fingerprint(bytes.str());
}

void change_edits(const fs::path& folder, std::string_view name,
                  const std::vector<std::string>& columns,
                  const std::function<void(Sheet&)>& change) {
  const fs::path home = folder / kEditsFolder;
  require_writable(fs::exists(home) ? home : folder);
  require_writable(sheet_path(folder, name));
  if (!fs::exists(home)) {
    make_private_folder(home);
    copy_access(folder, home);
  }
  const TurnToWrite turn{home / ".lock", wait_for_lock(home / ".lock")};
  const std::uint64_t state = state_of_edits(folder, name);
  const fs::path file = edits_file(folder, name);
  Sheet sheet = file.empty() ? Sheet(columns) : Sheet(file, columns);
  change(sheet);
  const std::string text = sheet.csv();
  if (sheet.rows().size() > Sheet::kMaxRows || text.size() > kMostSheetBytes) {
    throw Error("{}: this would have over {} rows or {} MB; remove some edits first",
                sheet_path(folder, name).string(), Sheet::kMaxRows, kMostSheetBytes >> 20);
  }
  if (state_of_edits(folder, name) != state) {
    throw Error("{}: another program has just saved this file; try again",
                sheet_path(folder, name).string());
  }
  // It quotes the corpus, so a new one is as private as the thesaurus. A link stays a link.
  write_file(fs::weakly_canonical(sheet_path(folder, name)), text, index_path(folder));
}

}  // namespace pds
