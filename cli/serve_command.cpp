#include <malloc.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/query.hpp"
#include "explorer/server.hpp"

namespace pds::cli {

void add_serve_command(Command program) {
  Command command = program.subcommand("serve", "Explore a thesaurus in the browser");
  const auto query = add_folder(command);
  const auto options = std::make_shared<explorer::ServerOptions>();
  command.option("--port", options->port, "The port to listen on; 0 takes any free one")
      .range(0, UINT16_MAX)
      .value_name("N");
  command
      .option("--host", options->host,
              "The address to listen on. There is no login, so any other opens the corpus to "
              "that network")
      .value_name("ADDRESS");
  command.action([query, options] {
    // By default glibc lets each thread's arena keep up to 64 MB of freed blocks, so that a busy
    // server's memory creeps up for minutes.
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
    mallopt(M_TRIM_THRESHOLD, 4 << 20);
    explorer::serve(query->folder, *options, query->runtime, [&](const std::string& url) {
      print(url + '\n');
      flush_output();
      query->runtime.observer->note("open this address in a browser; Ctrl-C stops the server");
    });
  });
}

}  // namespace pds::cli
