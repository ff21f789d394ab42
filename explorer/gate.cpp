#include "explorer/gate.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include "base/error.hpp"
#include "base/text.hpp"
#include "corpus/characters.hpp"
#include "explorer/peer_user.hpp"

namespace pds::explorer {
namespace {

constexpr std::size_t kTokenDigits = 32;

std::string random_token() {
  std::array<std::uint64_t, 2> bits{};
  if (getentropy(bits.data(), sizeof bits) != 0)
    throw Error("the system gives no random numbers for a token: {}", std::strerror(errno));
  return fmt::format("{:016x}{:016x}", bits[0], bits[1]);
}

/// Takes "/TOKEN" off a path that starts with "/TOKEN/". Empty if nothing there looks like a token.
std::string take_token(std::string& path) {
  if (!path.starts_with('/') || path.find_first_not_of("0123456789abcdef", 1) != kTokenDigits + 1 ||
      path[kTokenDigits + 1] != '/')
    return {};
  std::string token = path.substr(1, kTokenDigits);
  path.erase(0, kTokenDigits + 1);
  return token;
}

/// The time that it takes does not tell how much of a guess is right.
bool is_same_token(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < a.size(); ++i) differences |= a[i] ^ b[i];
  return differences == 0;
}

std::string header_value(const RequestHead& head, const std::string& name) {
  const auto found = head.headers.find(name);
  return found == head.headers.end() ? "" : found->second;
}

bool is_loopback(std::string_view host) {
  return is_any_of(host, {"127.0.0.1", "localhost", "::1"});
}

/// Of "localhost:80" or "[::1]:80". The port does not count, since a tunnel may change it.
std::string host_name(std::string_view header) {
  return to_lower(header.starts_with('[') ? header.substr(1, header.find(']') - 1)
                                          : header.substr(0, header.find(':')));
}

/// Such a page cannot read an answer, but could keep the server busy.
bool is_from_other_site(const RequestHead& head) {
  const std::string origin = header_value(head, "origin");
  return is_any_of(header_value(head, "sec-fetch-site"), {"cross-site", "same-site"}) ||
         (!origin.empty() && !origin.ends_with("://" + header_value(head, "host")));
}

}  // namespace

Gate::Gate(const std::string& host) : host_(to_lower(host)), token_(random_token()) {}

bool Gate::is_local() const {
  return is_loopback(host_);
}

/// Another site can point a name of its own at this machine, and its pages could then read the
/// answers. So a request must call the server by a name that is known to be its own.
bool Gate::has_own_host(const RequestHead& head) const {
  if (head.headers.count("host") != 1) return false;
  const std::string name = host_name(header_value(head, "host"));
  if (is_loopback(name) || name == host_) return true;
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  return !is_local() && !name.empty() &&
         (name == head.local_address || "::ffff:" + name == head.local_address ||
          name == to_lower(machine.data()));
}

std::optional<Response> Gate::screen(RequestHead& head) const {
  // The owner passes with an earlier server's token too, so that bookmarks outlast a restart.
  if (!is_same_token(take_token(head.request.path), token_) &&
      loopback_peer_user(head.socket) != geteuid()) {
    return error_response(403,
                          "this needs the token; use the whole address that pds serve printed "
                          "when it last started");
  }
  if (!has_own_host(head)) {
    return error_response(403,
                          "the Host header does not name this server; open the address that pds "
                          "serve printed, or give the name as --host");
  }
  if (head.request.path.starts_with("/api/") && is_from_other_site(head))
    return error_response(403, "a page of another site may not call this server");
  return std::nullopt;
}

}  // namespace pds::explorer
