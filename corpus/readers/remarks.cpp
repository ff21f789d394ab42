#include "corpus/readers/remarks.hpp"

#include <fmt/format.h>

namespace pds {

void FirstFew::add(std::string_view name) {
  if (++count_ <= most_) names_.append(count_ > 1 ? ", " : "").append(name);
  if (count_ == most_ + 1) names_ += ", ...";
}

void FirstFew::report(std::string_view what, Observer& observer) const {
  if (count_ > 0) observer.warning(fmt::format("{}: {} ({})", what, count_, names_));
}

void Remarks::warn(std::string_view kind, std::string_view message) {
  if (++warnings_[std::string(kind)] <= kShownOfAKind) observer_.warning(message);
}

void Remarks::note(const std::string& kind, std::string_view message) {
  if (++notes_[kind] == 1) observer_.note(message);
}

void Remarks::finish() {
  for (const auto& [kind, count] : warnings_) {
    if (count <= kShownOfAKind) continue;
    observer_.warning(fmt::format("in all there are {} {}; only the first {} were named", count,
                                  kind, kShownOfAKind));
  }
  warnings_.clear();
}

}  // namespace pds
