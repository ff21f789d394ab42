#include "corpus/readers/reading_summary.hpp"

#include "corpus/readers/registry.hpp"

namespace pds {

constexpr std::uint64_t kNamedOfAKind = 3;

void ReadingSummary::leave_out(const std::string& kind, std::string_view name) {
  LeftOut& files = left_out_[kind];
  if (++files.count <= kNamedOfAKind)
    files.first_names.append(files.count > 1 ? ", " : "").append(name);
}

std::string ReadingSummary::line() const {
  std::string line;
  for (const auto& [format, count] : read_) {
    line += line.empty() ? fmt::format("read {} file{}", count, count == 1 ? "" : "s")
                         : fmt::format(", {}", count);
    line += fmt::format(" as {}{}", input_format_names()[static_cast<std::size_t>(format)],
                        format_entry(format).remark);
  }
  if (line.empty()) line = "read no files";
  const char* lead = "; left out";
  for (const auto& [kind, files] : left_out_) {
    line += fmt::format("{} {} {} ({}{})", std::exchange(lead, ","), files.count, kind,
                        files.first_names, files.count > kNamedOfAKind ? ", ..." : "");
  }
  return line;
}

}  // namespace pds
