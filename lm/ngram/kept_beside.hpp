#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <string_view>

#include "base/error.hpp"
#include "base/runtime.hpp"
#include "base/store/container.hpp"

namespace pds {

/// A file that is made from a stored model, and kept beside it so that later calls start at once.
struct KeptFile {
  std::filesystem::path path;
  FileKind kind;
  /// Its provenance must have this for its inputs.
  std::uint64_t model_fingerprint;
  /// For messages: "the slot index".
  std::string_view name;
};

/// Gives `read(container)` if the file is sound and of this model. Otherwise it gives `make()`,
/// after `save(made)`. A file that cannot be read or written costs only a warning.
template <class Read, class Make, class Save>
auto read_or_keep(const KeptFile& file, Observer& observer, Read read, Make make, Save save) {
  if (Container::kind_of(file.path) == file.kind.name) {
    try {
      const Container container(file.path, file.kind);
      if (container.provenance().inputs == file.model_fingerprint) return read(container);
    } catch (const Error& error) {
      observer.warning(fmt::format("{} Making {} anew.", error.what(), file.name));
    }
  }
  auto made = make();
  try {
    check_replaceable(file.path, file.kind, {});
    save(made);
    observer.note(fmt::format("kept {} in {}", file.name, file.path.string()));
  } catch (const Error& error) {
    observer.warning(
        fmt::format("{} is not kept, so the next start is slow too: {}", file.name, error.what()));
  }
  return made;
}

}  // namespace pds
