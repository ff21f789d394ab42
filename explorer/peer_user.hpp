#pragma once

#include <sys/types.h>

#include <optional>

namespace pds::explorer {

/// The user who holds the other end of a TCP connection, as the kernel knows it. Nothing unless
/// both ends are loopback addresses and a process still has that end open.
std::optional<uid_t> loopback_peer_user(int socket);

}  // namespace pds::explorer
