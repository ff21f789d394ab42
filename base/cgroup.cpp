#include "base/cgroup.hpp"

#include <algorithm>
#include <fstream>

#include "base/text.hpp"

namespace pds {
namespace {

std::vector<std::string> kernel_lines(const std::filesystem::path& path) {
  std::vector<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  return lines;
}

/// A word of the first line that starts with `key`, as a number. "max", -1 and the like give 0.
std::uint64_t kernel_number(const std::filesystem::path& path, std::size_t word = 0,
                            std::string_view key = "") {
  for (const std::string& line : kernel_lines(path)) {
    const auto words = split_words(line);
    if (line.starts_with(key) && word < words.size())
      return parse_number<std::uint64_t>(words[word]).value_or(0);
  }
  return 0;
}

/// The files of the two versions have different names, so a group is asked for all of them.
void tighten(CgroupLimits& limits, const std::filesystem::path& group) {
  // Past memory.high a process is slowed to a crawl. memory.stat knows ancestors that are hidden.
  for (const std::uint64_t bytes :
       {kernel_number(group / "memory.max"), kernel_number(group / "memory.high"),
        kernel_number(group / "memory.limit_in_bytes"),
        kernel_number(group / "memory.stat", 1, "hierarchical_memory_limit ")}) {
    if (bytes != 0) limits.memory = std::min(limits.memory, bytes);
  }
  for (const auto& [quota, period] :
       {std::pair(kernel_number(group / "cpu.max"), kernel_number(group / "cpu.max", 1)),
        std::pair(kernel_number(group / "cpu.cfs_quota_us"),
                  kernel_number(group / "cpu.cfs_period_us"))}) {
    if (quota != 0 && period != 0) limits.cores = std::min(limits.cores, (quota - 1) / period + 1);
  }
}

/// mountinfo writes a space or a backslash as a backslash and three octal digits.
std::filesystem::path mount_path(std::string_view field) {
  std::string path(field);
  for (std::size_t i = 0; i + 3 < path.size(); ++i) {
    unsigned char byte = 0;
    if (path[i] == '\\' && std::from_chars(&path[i + 1], &path[i + 4], byte, 8).ec == std::errc())
      path.replace(i, 4, 1, static_cast<char>(byte));
  }
  return path;
}

/// Whether a mount, given as the fields of its line, shows the hierarchy of these controllers.
/// That of version 2 lists none.
bool shows_hierarchy(std::span<const std::string_view> mount, std::string_view controllers) {
  if (mount.size() < 10) return false;
  const std::string_view type = mount[mount.size() - 3];
  if (controllers.empty()) return type == "cgroup2";
  return type == "cgroup" &&
         std::ranges::count(split(mount.back(), ','), split(controllers, ',').front()) > 0;
}

}  // namespace

// cgroups(7) and proc(5) describe the two files.
CgroupLimits cgroup_limits(const std::filesystem::path& root) {
  CgroupLimits limits;
  const std::vector<std::string> mounts = kernel_lines(root / "proc/self/mountinfo");
  for (const std::string& membership : kernel_lines(root / "proc/self/cgroup")) {
    const auto fields = split(membership, ':');
    if (fields.size() < 3) continue;
    const std::filesystem::path own = membership.substr(fields[0].size() + fields[1].size() + 2);
    for (const std::string& line : mounts) {
      const auto mount = split(line, ' ');
      if (!shows_hierarchy(mount, fields[1])) continue;
      // In a container, a mount starts at some group below the top.
      const std::filesystem::path below = own.lexically_relative(mount_path(mount[3]));
      if (below.empty() || *below.begin() == "..") continue;
      std::filesystem::path group = root / mount_path(mount[4]).relative_path();
      tighten(limits, group);
      for (const auto& name : below) tighten(limits, group /= name);
    }
  }
  return limits;
}

}  // namespace pds
