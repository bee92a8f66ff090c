// One client's requests and replies, within the limits of tools/web/api/limits.hpp.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <chrono>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "tools/web/api/limits.hpp"
#include "tools/web/router.hpp"

namespace merels {

// Asio's default executor can hold any other, at the price of more templates to compile.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;
using Timer = boost::asio::steady_timer::rebind_executor<Executor>::other;

class Connection;

// The open connections of a server. Only the thread that runs the server touches them.
struct Connections {
  std::list<std::shared_ptr<Connection>> open;  // the one longest without a reply comes first
  bool stopping = false;                        // each closes once it has sent its reply
};

// The private functions are the stages of a request, in order. Each starts an asynchronous
// operation and names the stage that follows it, so a slow client occupies no thread.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(Socket socket, Router& router, Connections& connections);

  // Joins the open connections, and serves the client until either side closes.
  void start();
  void close();

  [[nodiscard]] bool waits_for_client() const { return state_ != State::answering; }
  [[nodiscard]] bool owes_reply() const {
    return state_ == State::answering || state_ == State::writing;
  }

 private:
  enum class State { idle, reading_head, reading_body, answering, writing };
  using ErrorCode = boost::system::error_code;
  using Stage = void (Connection::*)(ErrorCode, std::size_t);

  void await_request();
  void read_head(ErrorCode error, std::size_t bytes);
  void check_head(ErrorCode error, std::size_t bytes);
  void read_body(ErrorCode error, std::size_t bytes);
  void answer(ErrorCode error, std::size_t bytes);
  void send(const Reply& reply, bool keep_alive);
  void finish_reply(ErrorCode error, std::size_t bytes);
  void discard_input(ErrorCode error, std::size_t bytes);

  // A completion handler that keeps this connection alive and goes on with `stage`.
  std::function<void(ErrorCode, std::size_t)> then(Stage stage);

  [[nodiscard]] std::optional<Reply> reply_to_head(std::size_t bytes) const;
  void refuse_unreadable(ErrorCode error);
  void limit_uploads();
  void set_deadline(std::chrono::milliseconds time);

  Socket socket_;
  Timer deadline_;
  Router& router_;
  Connections& connections_;
  std::list<std::shared_ptr<Connection>>::iterator place_;  // in connections_.open
  State state_ = State::idle;
  bool displaced_ = false;  // whether newer uploads have taken this one's place
  boost::beast::flat_buffer input_{longest_head};
  std::optional<boost::beast::http::request_parser<boost::beast::http::string_body>> parser_;
  Request request_;
  std::string output_;
  bool keep_alive_ = false;  // whether another request may follow the reply in output_
};

}  // namespace merels
