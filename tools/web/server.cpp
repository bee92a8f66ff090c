#include "tools/web/server.hpp"

#include <algorithm>
#include <boost/asio/signal_set.hpp>
#include <csignal>
#include <utility>

#include "system/error.hpp"
#include "system/file.hpp"
#include "system/io/sockets.hpp"
#include "system/text.hpp"
#include "tools/web/connection.hpp"

namespace merels {
namespace {

using boost::asio::ip::tcp;
using boost::system::error_code;
using Acceptor = boost::asio::basic_socket_acceptor<tcp, Executor>;

// Connections get half of the files that may be open, and the tables keep the rest.
std::size_t connection_limit() {
  return std::clamp<std::uint64_t>(open_file_limit() / 2, 1, most_connections);
}

Acceptor listen_on(const Executor& executor, const std::string& host, int port) {
  error_code error;
  const auto addresses = boost::asio::ip::basic_resolver<tcp, Executor>(executor).resolve(
      host, std::to_string(port), tcp::resolver::numeric_service, error);
  if (error) refuse("the host " + quote(host) + " has no address: " + error.message());
  const std::string place = "port " + std::to_string(port) + " of " + host;
  for (const auto& address : addresses) {
    try {
      return {executor, address.endpoint(), reuse_address_is_safe};
    } catch (const boost::system::system_error& failure) {
      error = failure.code();
    }
    if (error == boost::asio::error::address_in_use) {
      throw PortInUse(Fault::system, place + " is in use; choose another with --port (0 for any)");
    }
  }
  throw Error(Fault::system, "cannot listen on " + place + ": " + error.message());
}

class Listener {
 public:
  Listener(const std::string& host, int port, Routes routes,
           const std::optional<std::string>& allowed_origin)
      : acceptor_(listen_on(events_.get_executor(), host, port)),
        router_(
            std::move(routes),
            acceptor_.local_endpoint().address().is_loopback() ? std::optional(host) : std::nullopt,
            allowed_origin) {}

  void run(const std::function<void(int port)>& listening) {
    listening(acceptor_.local_endpoint().port());
    signals_.async_wait([this](error_code /*error*/, int /*signal*/) { stop(); });
    accept();
    events_.run();
  }

 private:
  void accept() {
    if (connections_.stopping) return;
    if (connections_.open.size() > connection_limit_) return accept_later();
    acceptor_.async_accept([this](error_code error, Socket socket) {
      if (connections_.stopping) return;
      if (error) return accept_later();  // for example, no file descriptor is free
      if (connections_.open.size() >= connection_limit_) close_slowest();
      std::make_shared<Connection>(std::move(socket), router_, connections_)->start();
      accept();
    });
  }

  void accept_later() {
    pause_.expires_after(std::chrono::milliseconds(10));
    pause_.async_wait([this](error_code /*error*/) {
      if (connections_.open.size() > connection_limit_) close_slowest();
      accept();
    });
  }

  // Closes the connection that has kept the server waiting longest, unless all are being answered.
  void close_slowest() {
    const auto slowest = std::find_if(connections_.open.begin(), connections_.open.end(),
                                      std::mem_fn(&Connection::waits_for_client));
    if (slowest != connections_.open.end()) std::shared_ptr(*slowest)->close();
  }

  void stop() {
    connections_.stopping = true;
    acceptor_.close();
    const auto open = connections_.open;  // closing one takes it off the list
    for (const auto& connection : open) {
      if (!connection->owes_reply()) connection->close();
    }
  }

  boost::asio::io_context events_{1};
  boost::asio::basic_signal_set<Executor> signals_{events_.get_executor(), SIGINT, SIGTERM};
  Timer pause_{events_.get_executor()};
  Acceptor acceptor_;
  std::size_t connection_limit_ = connection_limit();
  Connections connections_;
  Router router_;
};

}  // namespace

void serve(const std::string& host, int port, Routes routes,
           const std::optional<std::string>& allowed_origin,
           const std::function<void(int port)>& listening) {
  Listener(host, port, std::move(routes), allowed_origin).run(listening);
}

void allow_many_connections() { raise_open_file_limit(4 * most_connections); }

}  // namespace merels
