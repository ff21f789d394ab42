#include <malloc.h>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/supervisor.hpp"
#include "explorer/gate.hpp"
#include "explorer/site.hpp"

namespace pds::cli {
namespace {

struct ServeOptions {
  std::string host = "127.0.0.1";
  /// Fixed, so that bookmarks last.
  int port = 8737;
  bool is_read_only = false;
};

void announce_server(const ServeOptions& options, int port, const explorer::Gate& gate,
                     Observer& observer) {
  const std::string& host = options.host;
  const bool is_ipv6 = host.find(':') != std::string::npos;
  const std::string root = fmt::format("http://{}:{}/", is_ipv6 ? '[' + host + ']' : host, port);
  if (!gate.is_local()) {
    observer.warning(
        "nothing is encrypted, so whoever can watch the network sees the token and the answers; an "
        "ssh tunnel hides both");
  }
  print(root + gate.token() + "/\n");
  flush_output();
  observer.note("open this address in a browser; Ctrl-C stops the server");
  observer.note(fmt::format("whoever has its token can read the corpus{}{}",
                            options.is_read_only ? "" : " and change its edits",
                            gate.is_local() ? "; you yourself need only " + root : ""));
}

void run_server(const std::filesystem::path& folder, const ServeOptions& options,
                const Runtime& runtime) {
  if (options.host.empty()) throw UsageError("--host is empty; give a name or an address");
  // By default glibc lets each thread's arena keep up to 64 MB of freed blocks, so that a busy
  // server's memory creeps up for minutes.
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 4 << 20);
  const explorer::Listener listener = explorer::listen_on(options.host, options.port);
  const explorer::Gate gate(options.host);

  // A mapped file that is truncated or overwritten while it is being read can crash any code that
  // reads it. The port and the token outlast that.
  const bool has_crashed =
      fork_again_after_each_crash(explorer::tell_clients_of_crash, *runtime.observer);
  explorer::Site site(folder, runtime.threads, /*is_suspect=*/has_crashed, options.is_read_only);
  if (!has_crashed) announce_server(options, listener.port, gate, *runtime.observer);
  explorer::serve_http(listener,
                       {[&](explorer::RequestHead& head) { return gate.screen(head); },
                        [&](const explorer::Request& request) { return site.respond(request); }});
}

}  // namespace

void add_serve_command(Command program) {
  Command command = program.subcommand("serve", "Explore a thesaurus in the browser");
  const auto& folder = command.required("DIR", "A thesaurus from 'pds build'");
  const Runtime& runtime = command.threads_option();
  auto& options = command.make<ServeOptions>();
  command.option("--port", options.port, "The port to listen on; 0 takes any free one")
      .range(0, UINT16_MAX)
      .value_name("N");
  command
      .option("--host", options.host,
              "The address to listen on. Other users and other machines need the token in the "
              "printed address")
      .value_name("ADDRESS");
  command.flag("--read-only", options.is_read_only, "Let nobody save edits of senses or decisions");
  command.action([&] { run_server(folder, options, runtime); });
}

}  // namespace pds::cli
