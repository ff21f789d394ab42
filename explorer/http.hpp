#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>

#include "base/io/descriptor.hpp"
#include "explorer/limits.hpp"
#include "explorer/request.hpp"

// HTTP, with one request a connection. One thread waits for all clients, and a request gets a
// thread only once it has arrived whole, so no slow client keeps another waiting.
namespace pds::explorer {

struct Listener {
  Descriptor socket;
  int port = 0;
};

/// The port 0 takes any free one. Throws if the address cannot be had.
Listener listen_on(const std::string& host, int port);

/// What is known of a request before its body is read.
struct RequestHead {
  Request request;
  /// By their names in lower case.
  std::multimap<std::string, std::string> headers;
  /// The connection's, and the address at which it arrived.
  int socket = -1;
  std::string local_address;
};

/// Neither call may throw.
struct HttpService {
  /// Gives a refusal, or lets the request pass, perhaps with another path. It must be quick.
  std::function<std::optional<Response>(RequestHead&)> screen;
  /// Is called on several threads at once.
  std::function<Response(const Request&)> respond;

  std::chrono::milliseconds head_time = kHeadTime;
  std::chrono::milliseconds transfer_time = kTransferTime;
  /// Work that stops by itself gives the better message, so it gets a little longer.
  std::chrono::milliseconds work_time = kRequestTime + std::chrono::seconds(2);
};

/// Returns only after `stop`.
void serve_http(const Listener& listener, const HttpService& service,
                const std::stop_token& stop = {});

/// For the handler of a fatal signal: sends an error to every client that has had no answer.
void tell_clients_of_crash();

}  // namespace pds::explorer
