#include "explorer/peer_user.hpp"

#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <cstdint>
#include <cstring>

#include "base/io/descriptor.hpp"

// Asks sock_diag(7) for the one socket that has our connection's two ends the other way round.
namespace pds::explorer {
namespace {

/// In the network's byte order. An IPv4 address is the first word.
struct LoopbackEnd {
  std::uint8_t family;
  std::uint16_t port;
  std::array<std::uint32_t, 4> address;
};

/// `ask` is getsockname or getpeername.
std::optional<LoopbackEnd> loopback_end(int socket, int (*ask)(int, sockaddr*, socklen_t*)) {
  union {
    sockaddr any;
    sockaddr_in v4;
    sockaddr_in6 v6;
  } name{};
  socklen_t size = sizeof name;
  if (ask(socket, &name.any, &size) != 0) return std::nullopt;
  LoopbackEnd end{AF_INET, name.v4.sin_port, {name.v4.sin_addr.s_addr}};
  if (name.any.sa_family == AF_INET6) {
    std::memcpy(end.address.data(), &name.v6.sin6_addr, sizeof end.address);
    if (IN6_IS_ADDR_LOOPBACK(&name.v6.sin6_addr))
      return LoopbackEnd{AF_INET6, end.port, end.address};
    if (!IN6_IS_ADDR_V4MAPPED(&name.v6.sin6_addr)) return std::nullopt;
    // The kernel files such a connection under IPv4, whichever family its sockets have.
    end.address = {end.address[3]};
  } else if (name.any.sa_family != AF_INET) {
    return std::nullopt;
  }
  return ntohl(end.address[0]) >> 24 == IN_LOOPBACKNET ? std::optional(end) : std::nullopt;
}

template <class Body>
struct NetlinkMessage {
  nlmsghdr header;
  Body body;
};

}  // namespace

std::optional<uid_t> loopback_peer_user(int socket) {
  const auto own = loopback_end(socket, getsockname);
  const auto peer = loopback_end(socket, getpeername);
  if (!own || !peer) return std::nullopt;

  NetlinkMessage<inet_diag_req_v2> question{
      {.nlmsg_len = sizeof question,
       .nlmsg_type = SOCK_DIAG_BY_FAMILY,
       .nlmsg_flags = NLM_F_REQUEST},
      {.sdiag_family = peer->family,
       .sdiag_protocol = IPPROTO_TCP,
       .idiag_states = UINT32_MAX,
       .id = {.idiag_sport = peer->port,
              .idiag_dport = own->port,
              .idiag_cookie = {INET_DIAG_NOCOOKIE, INET_DIAG_NOCOOKIE}}}};
  std::memcpy(question.body.id.idiag_src, peer->address.data(), sizeof peer->address);
  std::memcpy(question.body.id.idiag_dst, own->address.data(), sizeof own->address);

  // The kernel has answered by the time that `send` returns.
  const Descriptor kernel(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC, NETLINK_SOCK_DIAG));
  NetlinkMessage<inet_diag_msg> answer{};
  if (send(kernel.get(), &question, sizeof question, 0) != sizeof question ||
      recv(kernel.get(), &answer, sizeof answer, MSG_DONTWAIT) != sizeof answer ||
      answer.header.nlmsg_type != SOCK_DIAG_BY_FAMILY)
    return std::nullopt;
  // A closed socket has no inode, and may show the user 0. For one that is gone, the kernel gives
  // whichever listens on its port, and that has no remote port.
  if (answer.body.idiag_inode == 0 || answer.body.id.idiag_dport != own->port) return std::nullopt;
  return answer.body.idiag_uid;
}

}  // namespace pds::explorer
