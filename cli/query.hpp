#pragma once

#include <memory>
#include <string>

#include "cli/command.hpp"

namespace pds::cli {

/// The arguments that every command on a thesaurus has.
struct FolderArguments {
  std::string folder;
  Runtime runtime;
};

inline std::shared_ptr<FolderArguments> add_folder(Command& command) {
  auto given = std::make_shared<FolderArguments>();
  command.option("DIR", given->folder, "A thesaurus from 'pds build'").required();
  command.threads_option(given->runtime);
  return given;
}

}  // namespace pds::cli
