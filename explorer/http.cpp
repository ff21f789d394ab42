#include "explorer/http.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <list>
#include <memory>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace pds::explorer {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::string_view kHeadersOfEveryAnswer =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "Referrer-Policy: same-origin\r\n"  // The page's URL may hold the token.
    "Cache-Control: no-store\r\n"
    "Connection: close\r\n";

std::string bytes_to_send(const Response& response, bool with_body = true) {
  const std::string reason(http::obsolete_reason(http::int_to_status(response.status)));
  return fmt::format("HTTP/1.1 {} {}\r\nContent-Type: {}\r\nContent-Length: {}\r\n{}\r\n{}",
                     response.status, reason, response.content_type, response.body.size(),
                     kHeadersOfEveryAnswer, with_body ? std::string_view(response.body) : "");
}

Response too_long(int status) {
  return error_response(
      status, fmt::format("the request is too long; a URL may have {} bytes, the headers {}, and "
                          "a body {}",
                          kMostUrlBytes, kMostHeadBytes, kMostBodyBytes));
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned char byte = 0;
    const bool is_escape = text.size() >= 3 && text[0] == '%' &&
                           std::from_chars(&text[1], &text[2] + 1, byte, 16).ptr == &text[2] + 1;
    decoded += is_escape ? static_cast<char>(byte) : text[0];
    if (is_escape) text.remove_prefix(2);
  }
  return decoded;
}

/// The text before the first `mark`, and that after it.
std::pair<std::string_view, std::string_view> cut_at(std::string_view text, char mark) {
  const std::size_t at = text.find(mark);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

Request request_of(std::string method, std::string_view target) {
  const auto [path, encoded] = cut_at(target, '?');
  Request request{std::move(method), percent_decoded(path)};
  std::string query(encoded);
  std::ranges::replace(query, '+', ' ');
  for (const std::string_view parameter : split(query, '&')) {
    const auto [name, value] = cut_at(parameter, '=');
    if (!name.empty()) request.parameters.emplace(percent_decoded(name), percent_decoded(value));
  }
  return request;
}

// What a signal handler may read: the sockets that are owed an answer, and the answer.
std::array<std::atomic<bool>, 4096> is_unanswered;
std::atomic<const std::string*> answer_after_crash;

void set_unanswered(int socket, bool value) {
  if (socket >= 0 && std::cmp_less(socket, is_unanswered.size())) is_unanswered[socket] = value;
}

class Connection;

struct SharedByConnections {
  const HttpService& service;
  /// Those that wait for their client, the one that has waited longest first. The second list has
  /// those that passed the screen, so that a crowd of strangers pushes out only its own kind.
  std::array<std::list<Connection*>, 2> waiting{};
  asio::io_context io{1};
  asio::thread_pool workers{kMostRequestsAtWork};

  /// Closes the first of the longer list, if there is one.
  void make_room();
};

/// It lives for as long as one of its operations is under way.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, SharedByConnections& shared)
      : shared_(shared), socket_(std::move(socket)), timer_(shared.io) {
    parser_.header_limit(kMostHeadBytes);
    parser_.body_limit(kMostBodyBytes);
    set_unanswered(socket_.native_handle(), true);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { close(); }

  void read_head() {
    wait_for_client(shared_.service.head_time);
    http::async_read_header(socket_, buffer_, parser_, then(&Connection::screen));
  }

  void close() {
    is_answered_ = true;
    stop_waiting();
    set_unanswered(socket_.native_handle(), false);
    error_code ignored;
    socket_.close(ignored);
  }

 private:
  using Step = void (Connection::*)();

  /// The handler of a read or a write.
  std::function<void(error_code, std::size_t)> then(Step next) {
    return [self = shared_from_this(), next](error_code error, std::size_t) {
      if (!self->socket_.is_open()) return;
      if (!error) return (*self.*next)();
      if (self->is_answered_) return self->close();
      self->answer(error == http::error::header_limit ? too_long(414)
                   : error == http::error::body_limit
                       ? too_long(413)
                       : error_response(400, "the request could not be read as HTTP"));
    };
  }

  /// Replaces the deadline before.
  void set_deadline(std::chrono::milliseconds time, Step at_deadline) {
    timer_.expires_after(time);
    timer_.async_wait([weak = weak_from_this(), at_deadline](error_code cancelled) {
      const auto self = cancelled ? nullptr : weak.lock();
      if (self && self->timer_.expiry() <= std::chrono::steady_clock::now()) (*self.*at_deadline)();
    });
  }

  void wait_for_client(std::chrono::milliseconds time) {
    set_deadline(time, &Connection::close);
    stop_waiting();
    auto& [strangers, admitted] = shared_.waiting;
    if (strangers.size() + admitted.size() >= kMostWaitingClients) shared_.make_room();
    (is_admitted_ ? admitted : strangers).push_back(this);
  }

  void stop_waiting() {
    for (auto& list : shared_.waiting) list.remove(this);
  }

  RequestHead head() {
    const auto& message = parser_.get();
    error_code ignored;
    RequestHead head{
        request_of(
            message.method() == http::verb::head ? "GET" : std::string(message.method_string()),
            std::string(message.target())),
        {},
        socket_.native_handle(),
        socket_.local_endpoint(ignored).address().to_string()};
    for (const auto& field : message)
      head.headers.emplace(to_lower(std::string(field.name_string())), std::string(field.value()));
    return head;
  }

  void screen() {
    if (parser_.get().target().size() > kMostUrlBytes) return answer(too_long(414));
    RequestHead given = head();
    if (const auto refusal = shared_.service.screen(given)) return answer(*refusal);
    is_admitted_ = true;
    if (parser_.chunked() || given.headers.contains("content-encoding") ||
        (given.request.method == "POST" && !parser_.content_length()))
      return answer(error_response(411, "send the body as it is, with its Content-Length"));
    request_ = std::move(given.request);
    // curl waits for this before it sends a large body. A new socket has room for it.
    if (error_code ignored; given.headers.contains("expect"))
      socket_.write_some(asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")), ignored);
    wait_for_client(shared_.service.transfer_time);
    http::async_read(socket_, buffer_, parser_, then(&Connection::work));
  }

  void work() {
    request_.body = std::move(parser_.get().body());
    stop_waiting();
    set_deadline(shared_.service.work_time, &Connection::give_up);
    asio::post(shared_.workers, [self = shared_from_this(), &shared = shared_]() mutable {
      Response response = self->is_answered_ ? Response() : shared.service.respond(self->request_);
      asio::post(shared.io, [self = std::move(self), response = std::move(response)] {
        self->answer(response);
      });
    });
  }

  void give_up() {
    answer(error_response(503, "the server found no answer in time; ask for less, or later"));
  }

  void answer(const Response& response) {
    if (is_answered_.exchange(true)) return;
    set_unanswered(socket_.native_handle(), false);
    sent_ = bytes_to_send(response, parser_.get().method() != http::verb::head);
    wait_for_client(shared_.service.transfer_time);
    asio::async_write(socket_, asio::buffer(sent_), then(&Connection::hang_up));
  }

  void hang_up() {
    sent_ = std::string();
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    discard_input();
  }

  /// Closing with input unread would reset the connection, and the client could lose the answer.
  void discard_input() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(4096), then(&Connection::discard_input));
  }

  SharedByConnections& shared_;
  tcp::socket socket_;
  asio::steady_timer timer_;
  boost::beast::flat_buffer buffer_;
  http::request_parser<http::string_body> parser_;
  Request request_;
  std::string sent_;
  bool is_admitted_ = false;
  std::atomic<bool> is_answered_ = false;
};

void SharedByConnections::make_room() {
  const auto& longer = waiting[waiting[0].size() < waiting[1].size() ? 1 : 0];
  if (!longer.empty()) longer.front()->close();
}

void accept_clients(tcp::acceptor& acceptor, SharedByConnections& shared) {
  acceptor.async_accept([&](error_code error, tcp::socket socket) {
    if (!error) {
      socket.set_option(tcp::no_delay(true), error);
      std::make_shared<Connection>(std::move(socket), shared)->read_head();
    } else if (error == asio::error::no_descriptors) {
      shared.make_room();
    }
    accept_clients(acceptor, shared);
  });
}

}  // namespace

Listener listen_on(const std::string& host, int port) {
  asio::io_context io;
  error_code error;
  for (const auto& found :
       tcp::resolver(io).resolve(host, std::to_string(port), tcp::resolver::passive, error)) {
    tcp::acceptor acceptor(io);
    acceptor.open(found.endpoint().protocol(), error);
    if (error) continue;
    acceptor.set_option(tcp::acceptor::reuse_address(true));
    if (found.endpoint().address().is_v6()) acceptor.set_option(asio::ip::v6_only(false));
    acceptor.bind(found.endpoint(), error);
    if (!error) acceptor.listen(tcp::acceptor::max_listen_connections, error);
    if (!error) {
      const int taken = acceptor.local_endpoint().port();
      return {Descriptor(acceptor.release()), taken};
    }
    if (error == asio::error::address_in_use) {
      throw Error(
          "port {} is taken, perhaps by another pds serve; stop that, or choose another with "
          "--port (0 takes any free one)",
          port);
    }
    if (error == asio::error::access_denied)
      throw Error("port {} is only for root; choose one above 1023 with --port", port);
  }
  throw Error("cannot listen on '{}'; give --host a name or an address of this machine", host);
}

void serve_http(const Listener& listener, const HttpService& service, const std::stop_token& stop) {
  static const std::string kAfterCrash = bytes_to_send(
      error_response(500,
                     "the server failed while it answered, perhaps because a file of the thesaurus "
                     "was overwritten, and has started again; ask again"));
  answer_after_crash = &kAfterCrash;

  SharedByConnections shared{service};
  // An open socket keeps its own protocol, whichever is named here.
  tcp::acceptor acceptor(shared.io, tcp::v6(), dup(listener.socket.get()));
  accept_clients(acceptor, shared);
  const std::stop_callback on_stop(stop, [&] { shared.io.stop(); });
  shared.io.run();
}

void tell_clients_of_crash() {
  for (int socket = 0; std::cmp_less(socket, is_unanswered.size()); ++socket) {
    if (!is_unanswered[socket]) continue;
    const std::string& answer = *answer_after_crash;
    send(socket, answer.data(), answer.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  }
}

}  // namespace pds::explorer
