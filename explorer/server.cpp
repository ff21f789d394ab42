#include "explorer/server.hpp"

#include <httplib.h>

#include "base/text.hpp"
#include "explorer/limits.hpp"
#include "explorer/site.hpp"

namespace pds::explorer {
namespace {

httplib::Headers security_headers() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
           "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
           "require-trusted-types-for 'script'; trusted-types 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Cross-Origin-Resource-Policy", "same-origin"},
          {"Referrer-Policy", "same-origin"},
          {"Cache-Control", "no-store"}};
}

bool is_loopback(std::string_view host) {
  return host == "127.0.0.1" || host == "localhost" || host == "::1";
}

/// Of "localhost:80" or "[::1]:80". The port does not count, since a tunnel may change it.
std::string host_name(std::string_view header) {
  return to_lower(header.starts_with('[') ? header.substr(1, header.find(']') - 1)
                                          : header.substr(0, header.find(':')));
}

/// Another site can point a name of its own at this machine, and its pages could then read the
/// answers. So a request must call the server by a name that is known to be its own.
bool has_own_host(const httplib::Request& request, const std::string& given_host) {
  if (request.get_header_value_count("Host") != 1) return false;
  const std::string name = host_name(request.get_header_value("Host"));
  if (is_loopback(name) || name == to_lower(given_host)) return true;
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  return !is_loopback(given_host) && !name.empty() &&
         (name == request.local_addr || "::ffff:" + name == request.local_addr ||
          name == to_lower(machine.data()));
}

/// Such a page cannot read an answer, but could keep the server busy.
bool is_from_other_site(const httplib::Request& request) {
  const std::string site = request.get_header_value("Sec-Fetch-Site");
  const std::string origin = request.get_header_value("Origin");
  return site == "cross-site" || site == "same-site" ||
         (!origin.empty() && !origin.ends_with("://" + request.get_header_value("Host")));
}

/// Judged before the body is read.
std::optional<Response> refusal_of(const httplib::Request& request, const std::string& host) {
  if (!has_own_host(request, host)) {
    return error_response(403,
                          "the Host header does not name this server; open the address that pds "
                          "serve printed, or give the name as --host");
  }
  if (request.path.starts_with("/api/") && is_from_other_site(request))
    return error_response(403, "a page of another site may not call this server");
  // The library would hold a body of any size that came in chunks or compressed.
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (request.method == "POST" && !request.has_header("Content-Length")))
    return error_response(411, "send the body as it is, with its Content-Length");
  return std::nullopt;
}

void send(Response answer, httplib::Response& response) {
  response.status = answer.status;
  response.set_header("Content-Type", answer.content_type);
  response.body = std::move(answer.body);
}

void add_handlers(httplib::Server& server, Site& site, const std::string& host) {
  using Outcome = httplib::Server::HandlerResponse;
  const auto respond = [&site](const httplib::Request& request, httplib::Response& response) {
    send(site.respond({request.method == "HEAD" ? "GET" : request.method, request.path,
                       request.params, request.body}),
         response);
  };
  server.Post("/api/synonyms", respond);
  server.set_pre_routing_handler([=](const httplib::Request& request, httplib::Response& response) {
    // The library has no setting for these. It would compress at Brotli's slowest level, which
    // takes longer than any answer, and would repeat an answer for each range that is asked for.
    const_cast<httplib::Request&>(request).headers.erase("Accept-Encoding");
    const_cast<httplib::Request&>(request).ranges.clear();
    if (auto refusal = refusal_of(request, host)) {
      send(std::move(*refusal), response);
    } else if (request.method == "POST" && request.path == "/api/synonyms") {
      return Outcome::Unhandled;
    } else {
      respond(request, response);
    }
    return Outcome::Handled;
  });
  server.set_error_handler([](const httplib::Request&, httplib::Response& response) {
    if (!response.body.empty()) return;
    const bool is_too_long = response.status == 413 || response.status == 414;
    send(error_response(response.status,
                        is_too_long ? fmt::format("the request is too long; a URL may have {} "
                                                  "bytes, and a body of application/json {}",
                                                  CPPHTTPLIB_REQUEST_URI_MAX_LENGTH, kMostBodyBytes)
                                    : "the request could not be read as HTTP"),
         response);
  });
}

/// Returns the port.
int bind_address(httplib::Server& server, const ServerOptions& options) {
  // The library's own options would let two servers share a port.
  const auto listener = std::make_shared<socket_t>(INVALID_SOCKET);
  server.set_socket_options([listener](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    *listener = socket;
  });
  const int port = options.port == 0 ? server.bind_to_any_port(options.host)
                   : server.bind_to_port(options.host, options.port) ? options.port
                                                                     : -1;
  const int cause = errno;
  if (port >= 0) {
    // The library queues five connections, and a sixth would have to try again after a second.
    listen(*listener, SOMAXCONN);
    return port;
  }
  if (cause == EADDRINUSE) {
    throw Error(
        "port {} is taken, perhaps by another pds serve; stop that, or choose another with --port "
        "(0 takes any free one)",
        options.port);
  }
  if (cause == EACCES)
    throw Error("port {} is only for root; choose one above 1023 with --port", options.port);
  throw Error("cannot listen on '{}'; give --host a name or an address of this machine",
              options.host);
}

}  // namespace

void serve(const std::filesystem::path& folder, const ServerOptions& options,
           const Runtime& runtime, const std::function<void(const std::string&)>& on_ready) {
  if (options.host.empty()) throw UsageError("--host is empty; give a name or an address");
  Site site(folder, runtime.threads);
  httplib::Server server;
  server.new_task_queue = [] { return new httplib::ThreadPool(kMostConnections); };
  // With one request a connection, idle clients hold no threads, and the unread body of a refused
  // request is never taken for the next.
  server.set_keep_alive_max_count(1);
  server.set_tcp_nodelay(true);
  server.set_payload_max_length(kMostBodyBytes);
  server.set_default_headers(security_headers());
  add_handlers(server, site, options.host);

  const int port = bind_address(server, options);
  if (!is_loopback(options.host)) {
    runtime.observer->warning(fmt::format(
        "there is no login: anyone who can reach {} on port {} can read the whole corpus",
        options.host, port));
  }
  const bool is_ipv6 = options.host.find(':') != std::string::npos;
  on_ready(fmt::format("http://{}:{}/", is_ipv6 ? '[' + options.host + ']' : options.host, port));
  if (!server.listen_after_bind())
    throw Error("the server can take no more connections: {}; start it again",
                std::strerror(errno));
}

}  // namespace pds::explorer
