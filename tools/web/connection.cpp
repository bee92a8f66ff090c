#include "tools/web/connection.hpp"

#include <algorithm>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/write.hpp>
#include <sstream>
#include <string>
#include <utility>

namespace merels {
namespace {

namespace http = boost::beast::http;
using namespace std::chrono_literals;

// The page may use its own files and the API, and nothing else.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'";

std::string_view standard_view(boost::beast::string_view text) {
  return {text.data(), text.size()};
}

Reply too_long_reply(int status, const std::string& part, std::size_t bytes) {
  return error_reply(
      status, "a request's " + part + " may have at most " + std::to_string(bytes) + " bytes");
}

Reply malformed_reply() { return error_reply(400, "the request is not well-formed HTTP"); }

std::string head_text(const Reply& reply, const Router& router, bool keep_alive) {
  http::response_header<> head;
  head.result(reply.status);
  head.set("Content-Type", reply.type);
  head.set("Content-Security-Policy", content_security_policy);
  head.set("X-Content-Type-Options", "nosniff");
  head.set("Referrer-Policy", "no-referrer");
  head.set("Cache-Control", "no-store");  // another database may be on this port tomorrow
  head.set("Connection", keep_alive ? "keep-alive" : "close");
  for (const auto& [name, value] : router.origin_headers()) head.set(name, value);
  for (const auto& [name, value] : reply.headers) head.set(name, value);
  head.set("Content-Length", std::to_string(reply.body.size()));
  std::ostringstream text;
  text << head;
  return text.str();
}

}  // namespace

Connection::Connection(Socket socket, Router& router, Connections& connections)
    : socket_(std::move(socket)),
      deadline_(socket_.get_executor()),
      router_(router),
      connections_(connections) {}

void Connection::start() {
  place_ = connections_.open.insert(connections_.open.end(), shared_from_this());
  ErrorCode ignored;
  socket_.set_option(boost::asio::ip::tcp::no_delay(true), ignored);
  await_request();
}

void Connection::close() {
  if (!socket_.is_open()) return;
  ErrorCode ignored;
  socket_.close(ignored);
  deadline_.cancel();
  connections_.open.erase(place_);
}

void Connection::await_request() {
  state_ = State::idle;
  if (input_.size() > 0) return read_head({}, 0);
  set_deadline(idle_time);
  socket_.async_read_some(input_.prepare(512), then(&Connection::read_head));
}

void Connection::read_head(ErrorCode error, std::size_t bytes) {
  if (error) return close();
  input_.commit(bytes);
  state_ = State::reading_head;
  displaced_ = false;
  set_deadline(transfer_time);
  parser_.emplace();
  parser_->header_limit(longest_head);
  parser_->body_limit(longest_body);
  http::async_read_header(socket_, input_, *parser_, then(&Connection::check_head));
}

void Connection::check_head(ErrorCode error, std::size_t bytes) {
  if (error) return refuse_unreadable(error);
  request_ = parse_target(standard_view(parser_->get().target()));
  if (const std::optional<Reply> reply = reply_to_head(bytes)) {
    // A body that is left unread would pass for the next request, so the connection must end.
    const bool delimited = parser_->is_done() && reply->status != 400 && reply->status != 411;
    return send(*reply, delimited);
  }
  if (parser_->is_done()) return answer({}, 0);
  state_ = State::reading_body;
  limit_uploads();
  if (!boost::beast::iequals(parser_->get()[http::field::expect], "100-continue")) {
    return read_body({}, 0);
  }
  output_ = "HTTP/1.1 100 Continue\r\n\r\n";
  boost::asio::async_write(socket_, boost::asio::buffer(output_), then(&Connection::read_body));
}

void Connection::read_body(ErrorCode error, std::size_t /*bytes*/) {
  if (error) return close();
  http::async_read(socket_, input_, *parser_, then(&Connection::answer));
}

void Connection::answer(ErrorCode error, std::size_t /*bytes*/) {
  if (error) return refuse_unreadable(error);
  // The route's queue may have filled while the body was arriving.
  const std::string_view method = standard_view(parser_->get().method_string());
  if (const std::optional<Reply> refusal = router_.refuse_route(method, request_.path)) {
    return send(*refusal, true);
  }
  state_ = State::answering;
  deadline_.expires_at(Timer::time_point::max());
  const auto& message = parser_->get();
  request_.body = message.body();
  request_.from_own_page =
      message.count(http::field::host) > 0 &&
      message[http::field::origin] == "http://" + std::string(message[http::field::host]);
  // The guard keeps the server running until the worker has handed the reply back to its thread.
  router_.submit(std::move(request_),
                 [self = shared_from_this(), guard = boost::asio::make_work_guard(
                                                 socket_.get_executor())](Reply reply) mutable {
                   boost::asio::post(guard.get_executor(),
                                     [connection = std::move(self), result = std::move(reply)] {
                                       connection->send(result, true);
                                     });
                 });
}

void Connection::send(const Reply& reply, bool keep_alive) {
  state_ = State::writing;
  connections_.open.splice(connections_.open.end(), connections_.open, place_);
  keep_alive_ = keep_alive && parser_->keep_alive();
  output_ = head_text(reply, router_, keep_alive_);
  if (parser_->get().method() != http::verb::head) output_ += reply.body;
  parser_.reset();
  set_deadline(transfer_time);
  boost::asio::async_write(socket_, boost::asio::buffer(output_), then(&Connection::finish_reply));
}

void Connection::finish_reply(ErrorCode error, std::size_t /*bytes*/) {
  if (error || connections_.stopping) return close();
  std::string().swap(output_);  // an idle connection keeps no large reply in memory
  if (keep_alive_) return await_request();
  // Closing with bytes unread would reset the connection, and the client could lose the reply.
  state_ = State::idle;
  socket_.shutdown(Socket::shutdown_send, error);
  set_deadline(2s);
  discard_input(error, 0);
}

void Connection::discard_input(ErrorCode error, std::size_t /*bytes*/) {
  if (error) return close();
  input_.clear();
  socket_.async_read_some(input_.prepare(longest_head), then(&Connection::discard_input));
}

std::function<void(Connection::ErrorCode, std::size_t)> Connection::then(Stage stage) {
  return [self = shared_from_this(), stage](ErrorCode error, std::size_t bytes) {
    if (self->socket_.is_open()) std::invoke(stage, *self, error, bytes);
  };
}

// The reply to a request that its head alone decides, which is mostly a refusal.
std::optional<Reply> Connection::reply_to_head(std::size_t bytes) const {
  const auto& head = parser_->get();
  const std::string_view method = standard_view(head.method_string());
  if (method.size() + head.target().size() + std::string_view("  HTTP/1.1\r\n").size() >
      longest_first_line) {
    return too_long_reply(414, "first line", longest_first_line);
  }
  // Beast stops a head that grows without end, but lets one pass that is a little over its limit.
  if (bytes > longest_head) return too_long_reply(431, "head", longest_head);
  if (head.count(http::field::transfer_encoding) > 0 && !parser_->chunked()) {
    return malformed_reply();
  }
  if (method == "POST" && !parser_->chunked() && !parser_->content_length()) {
    return error_reply(411, "a POST request needs a Content-Length");
  }
  for (const auto& field : head) {
    if (field.name() != http::field::host) continue;
    if (auto refusal = router_.refuse_host(standard_view(field.value()))) return refusal;
  }
  if (auto reply = router_.answer_preflight(method, request_.path)) return reply;
  return router_.refuse_route(method, request_.path);
}

void Connection::refuse_unreadable(ErrorCode error) {
  Reply reply = malformed_reply();
  if (displaced_) {
    reply = busy_reply();
  } else if (error == boost::asio::error::operation_aborted) {
    reply = error_reply(
        408, "a request must arrive within " + std::to_string(transfer_time.count()) + " seconds");
  } else if (error == http::error::body_limit) {
    reply = too_long_reply(413, "body", longest_body);
  } else if (error == http::error::header_limit || error == http::error::buffer_overflow) {
    reply = too_long_reply(431, "head", longest_head);
  }
  send(reply, false);
}

// The oldest upload gives way, so that stalled ones cannot keep the others out.
void Connection::limit_uploads() {
  const auto other_upload = [this](const std::shared_ptr<Connection>& other) {
    return other.get() != this && other->state_ == State::reading_body && !other->displaced_;
  };
  const auto& open = connections_.open;
  if (std::count_if(open.begin(), open.end(), other_upload) < most_uploads) return;
  Connection& oldest = **std::find_if(open.begin(), open.end(), other_upload);
  oldest.displaced_ = true;
  oldest.set_deadline(0ms);
}

// At the deadline, a request that is being read fails with `operation_aborted`, so that it can
// still be answered. In any other state the connection is closed.
void Connection::set_deadline(std::chrono::milliseconds time) {
  deadline_.expires_after(time);
  deadline_.async_wait([self = shared_from_this()](ErrorCode error) {
    const bool postponed = self->deadline_.expiry() > Timer::clock_type::now();
    if (error || postponed || !self->socket_.is_open()) return;
    if (self->state_ != State::reading_head && self->state_ != State::reading_body) {
      return self->close();
    }
    self->socket_.cancel(error);
    self->set_deadline(10ms);  // Beast misses a cancellation that comes between two of its reads
  });
}

}  // namespace merels
