#pragma once

#include <optional>
#include <string>

#include "explorer/http.hpp"

namespace pds::explorer {

/// Decides who may ask: the user who runs the server, over loopback, and whoever has the token.
///
/// The token is the first folder of the path, so that the page's relative URLs carry it. A cookie
/// would also be sent to every other port of the host, and so to other users' servers.
class Gate {
 public:
  /// `host` is the name or address that the server listens on. Draws a new token.
  explicit Gate(const std::string& host);

  const std::string& token() const { return token_; }
  /// Whether `host` is this machine's name for itself alone.
  bool is_local() const;
  /// Takes the token off the request's path, and gives the refusal if there is one.
  std::optional<Response> screen(RequestHead& head) const;

 private:
  bool has_own_host(const RequestHead& head) const;

  std::string host_;
  std::string token_;
};

}  // namespace pds::explorer
