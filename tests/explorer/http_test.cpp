#include "explorer/http.hpp"

#include <netdb.h>
#include <sys/fsuid.h>
#include <sys/socket.h>

#include <array>
#include <latch>
#include <thread>
#include <vector>

#include "base/error.hpp"
#include "explorer/gate.hpp"
#include "explorer/peer_user.hpp"
#include "tests/support/support.hpp"

namespace pds::explorer {
namespace {

using namespace std::chrono_literals;
using test::contains;

constexpr uid_t kNobody = 65534;

/// A socket belongs to the user whose files its maker would own, which root can set for one thread.
Descriptor connect_to(int port, const char* host = "127.0.0.1", uid_t user = geteuid()) {
  const addrinfo hints{.ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  EXPECT_EQ(getaddrinfo(host, std::to_string(port).c_str(), &hints, &found), 0);
  setfsuid(user);
  Descriptor client(socket(found->ai_family, SOCK_STREAM, 0));
  setfsuid(geteuid());
  EXPECT_EQ(connect(client.get(), found->ai_addr, found->ai_addrlen), 0);
  freeaddrinfo(found);
  return client;
}

bool say(const Descriptor& client, std::string_view text) {
  return send(client.get(), text.data(), text.size(), MSG_NOSIGNAL) >= 0;
}

/// Until the server hangs up.
std::string hear(const Descriptor& client) {
  std::string text;
  std::array<char, 1 << 16> block{};
  for (ssize_t size = 0; (size = recv(client.get(), block.data(), block.size(), 0)) > 0;)
    text.append(block.data(), size);
  return text;
}

std::string get(const Descriptor& client, const std::string& target) {
  say(client, "GET " + target + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
  return hear(client);
}

Response echo(const Request& request) {
  std::string text = request.method + ' ' + request.path;
  for (const auto& [name, value] : request.parameters) text += fmt::format(" <{}|{}>", name, value);
  return {200, "text/plain", text + request.body};
}

class Http : public ::testing::Test {
 protected:
  void start() {
    server = std::jthread([this](const auto& stop) { serve_http(listener, service, stop); });
  }
  Descriptor client(uid_t user = geteuid()) const {
    return connect_to(listener.port, "127.0.0.1", user);
  }

  Listener listener = listen_on("127.0.0.1", 0);
  /// No deadline comes to the aid of a test that sets none.
  HttpService service{[](RequestHead&) { return std::nullopt; }, echo, 24h, 24h, 24h};
  const Gate gate{"127.0.0.1"};
  std::latch may_end{1};
  std::jthread server;
};

TEST_F(Http, DecodesAUrlAsAFormIsEncoded) {
  start();
  EXPECT_TRUE(get(client(), "/a+%62?w=x+y%2Bz&w=%C3%a9&&c=a=b&d&e=5%&f=%-1%4")
                  .ends_with("\r\n\r\nGET /a+b <c|a=b> <d|> <e|5%> <f|%-1%4> <w|x y+z> <w|é>"));
}

TEST_F(Http, AnswersHeadAndExpectAndRefusesWhatIsMalformedOrTooLong) {
  start();
  const auto answer_to = [&](const std::string& request) {
    const Descriptor asking = client();
    say(asking, request);
    return hear(asking);
  };
  const std::string head = answer_to("HEAD / HTTP/1.1\r\n\r\n");
  EXPECT_TRUE(contains(head, "Content-Length: 5\r\n"));
  EXPECT_TRUE(head.ends_with("\r\n\r\n"));
  const std::string post =
      answer_to("POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n[]");
  EXPECT_TRUE(post.starts_with("HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK\r\n")) << post;
  EXPECT_TRUE(post.ends_with("POST /[]"));
  for (const auto& [request, status] : std::vector<std::pair<std::string, std::string>>{
           {"\x16\x03\x01 hello\r\n\r\n", "400"},
           {"POST / HTTP/1.1\r\n\r\n", "411"},
           {"POST / HTTP/1.1\r\nContent-Length: 4194305\r\n\r\n", "413"},
           {"POST / HTTP/1.1\r\nContent-Length: 4194305\r\n\r\n[", "413"},
           {"GET /" + std::string(kMostUrlBytes, 'a') + " HTTP/1.1\r\n\r\n", "414"},
           {"GET /" + std::string(10 * kMostHeadBytes, 'a'), "414"}})
    EXPECT_EQ(answer_to(request).substr(9, 3), status) << request.substr(0, 50);
}

TEST_F(Http, NoNumberOfIdleOrSlowSendersHoldsUpAnother) {
  start();
  const std::array beginnings = {"", "GET / HT", "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n["};
  std::vector<Descriptor> slow;
  for (std::size_t i = 0; i < kMostWaitingClients + 70; ++i)
    say(slow.emplace_back(client()), beginnings[i % 3]);
  EXPECT_TRUE(get(client(), "/quick").ends_with("GET /quick"));
  // The first had to make room, and the last are still served.
  const std::size_t last_with_half_a_line = slow.size() / 3 * 3 - 2;
  EXPECT_EQ(hear(slow.front()), "");
  say(slow[last_with_half_a_line], "TP/1.1\r\n\r\n");
  EXPECT_TRUE(hear(slow[last_with_half_a_line]).ends_with("GET /"));
}

TEST_F(Http, SlowReadersHoldUpNoOtherAndOutlastACrowdOfStrangers) {
  constexpr std::size_t kBytes = 1 << 20;
  // Accepted sockets inherit this, so that the system cannot take a whole answer off the server.
  const int small = 4096;
  setsockopt(listener.socket.get(), SOL_SOCKET, SO_SNDBUF, &small, sizeof small);
  service.respond = [](const Request& request) {
    return request.path == "/long" ? Response{200, "", std::string(kBytes, 'a')} : echo(request);
  };
  start();
  std::vector<Descriptor> slow;
  for (int i = 0; i < 70; ++i) {
    say(slow.emplace_back(client()), "GET /long HTTP/1.1\r\n\r\n");
    char first = 0;
    ASSERT_EQ(recv(slow.back().get(), &first, 1, 0), 1);
  }
  for (std::size_t i = 0; i < kMostWaitingClients; ++i) slow.push_back(client());
  EXPECT_TRUE(get(client(), "/quick").ends_with("GET /quick"));
  EXPECT_GT(hear(slow.front()).size(), kBytes);
}

TEST_F(Http, DropsAClientThatDripsItsHead) {
  service.head_time = 20ms;
  start();
  const Descriptor dripping = client();
  std::size_t sent = 0;
  for (say(dripping, "GET /"); sent < kMostUrlBytes && say(dripping, "a"); ++sent)
    std::this_thread::sleep_for(2ms);
  EXPECT_LT(sent, kMostUrlBytes);
}

TEST_F(Http, DropsAClientThatNeverSendsItsBody) {
  service.transfer_time = 20ms;
  start();
  const Descriptor stalling = client();
  say(stalling, "POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n[");
  EXPECT_EQ(hear(stalling), "");
}

TEST_F(Http, AnswersInTimeWhenTheWorkDoesNotEnd) {
  service.work_time = 20ms;
  service.respond = [&](const Request& request) {
    may_end.wait();
    return echo(request);
  };
  start();
  EXPECT_TRUE(get(client(), "/").starts_with("HTTP/1.1 503"));
  may_end.count_down();
}

TEST_F(Http, TheOwnerNeedsNoTokenAndAnotherUserTheRightOne) {
  service.screen = [&](RequestHead& head) { return gate.screen(head); };
  start();
  const std::string right = '/' + gate.token();
  const std::string stale = '/' + Gate("127.0.0.1").token();
  for (const std::string& prefix : {std::string(), right, stale})
    EXPECT_TRUE(get(client(), prefix + "/api/x").ends_with("GET /api/x")) << prefix;
  if (geteuid() != 0) GTEST_SKIP() << "only root can play another user";
  EXPECT_TRUE(get(client(kNobody), right + "/api/x").ends_with("GET /api/x"));
  for (const std::string& prefix : {std::string(), stale, right.substr(0, 32), right + '0'})
    EXPECT_TRUE(get(client(kNobody), prefix + "/api/x").starts_with("HTTP/1.1 403")) << prefix;
}

class PeerUser : public ::testing::TestWithParam<std::pair<const char*, const char*>> {};

TEST_P(PeerUser, IsKnownForAsLongAsItsSocketIsOpen) {
  const auto [server_host, client_host] = GetParam();
  Listener listener;
  if (test::error_of([&, host = server_host] { listener = listen_on(host, 0); }) != "no error" ||
      (std::string_view(client_host).starts_with("::") &&
       !Descriptor(socket(AF_INET6, SOCK_STREAM, 0))))
    GTEST_SKIP() << "this machine has no IPv6";
  const uid_t user = geteuid() == 0 ? kNobody : geteuid();
  Descriptor client = connect_to(listener.port, client_host, user);
  const Descriptor accepted(accept(listener.socket.get(), nullptr, nullptr));
  EXPECT_EQ(loopback_peer_user(accepted.get()), user);
  shutdown(client.get(), SHUT_WR);
  EXPECT_EQ(loopback_peer_user(accepted.get()), user);
  client = Descriptor();
  EXPECT_EQ(loopback_peer_user(accepted.get()), std::nullopt);
  EXPECT_EQ(loopback_peer_user(listener.socket.get()), std::nullopt);
}

INSTANTIATE_TEST_SUITE_P(Addresses, PeerUser,
                         ::testing::Values(std::pair{"127.0.0.1", "127.0.0.1"},
                                           std::pair{"127.0.0.2", "127.0.0.2"},
                                           std::pair{"::1", "::1"},
                                           std::pair{"127.0.0.1", "::ffff:127.0.0.1"},
                                           std::pair{"::ffff:127.0.0.1", "127.0.0.1"}),
                         [](const auto& each) { return std::to_string(each.index); });

}  // namespace
}  // namespace pds::explorer
