#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "similarity/plug_ins.hpp"

namespace pds::cli {

void add_map_command(Command program) {
  Command command =
      program.subcommand("fit-map", "Fit a pretrained model's map for telling senses apart");
  const std::string& model = command.required("MODEL", "Its name or folder");
  const std::string& semcor = command.required("SEMCOR", "The folder of SemCor 3.0");
  const Runtime& runtime = command.threads_option();
  command.action([&] { print(plug_ins().fit_map(model, semcor, runtime.threads)); });
}

}  // namespace pds::cli
