// `merels serve` and `merels play`: run the web board and its JSON API.
#include <fmt/core.h>

#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "system/io/user.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/report/advice.hpp"
#include "tools/web/server.hpp"
#include "tools/web/solve_routes.hpp"

namespace merels {
namespace {

// Browsers compare an origin letter by letter with their own form of it, which is in lower case and
// has neither a final slash nor the scheme's usual port.
std::string allowed_origin(const std::string& given) {
  if (given == "*") return given;
  std::string origin = lower_case(given);
  if (origin.ends_with('/')) origin.pop_back();
  const std::size_t host = origin.find("://");
  constexpr const char* letters = "abcdefghijklmnopqrstuvwxyz0123456789-+._:[]";
  if (host == 0 || host == std::string::npos || origin.size() == host + 3 ||
      origin.find_first_not_of(letters) != host + 1 ||
      origin.find_first_not_of(letters, host + 3) != std::string::npos) {
    refuse("--cors takes an origin such as https://example.org, or *, not " + quote(given));
  }
  if ((origin.starts_with("http:") && origin.ends_with(":80")) ||
      (origin.starts_with("https:") && origin.ends_with(":443"))) {
    origin.erase(origin.rfind(':'));
  }
  return origin;
}

struct ServeOptions {
  std::string host = "127.0.0.1";
  int port = 8024;
  std::optional<std::string> origin = {};
  std::optional<std::string> page = {};  // to show in the browser, relative to the server's address
};

void serve_board(const DatabaseOptions& where, const ServeOptions& options) {
  allow_many_connections();
  LiveRoutes live([&where] {
    Databases databases = where.open_with_others();
    databases.overrules_records = false;  // Whoever sends a record has not chosen these rules.
    return databases;
  });
  Routes routes = live.routes();
  routes.merge(solve_routes(live));
  serve(options.host, options.port, std::move(routes), options.origin, [&](int chosen_port) {
    const Database database = live.current()->databases.main;
    if (database.store().tables().empty() && !options.page) {
      tell_message("merels: warning: " +
                   with_advice(database.missing_table(start_position(database.rules()))));
    }
    const std::string& host = options.host;
    const bool ipv6 = host.find(':') != std::string::npos;
    const std::string address = fmt::format("http://{}:{}/{}", ipv6 ? "[" + host + "]" : host,
                                            chosen_port, options.page.value_or(""));
    print(address + "\n");
    flush_output();
    tell(fmt::format("Serving {} ({}). Ctrl-C stops it.\n", database.store().path().string(),
                     describe(database.rules())));
    if (options.page && !open_in_browser(address)) {
      tell("No browser could be started, so open the address above yourself.\n");
    }
  });
}

}  // namespace

int run_serve(CommandLine& line, const DatabaseOptions& where) {
  ServeOptions options;
  bool show_board = false;
  line.add_text("--host", "ADDRESS", options.host,
                "Where to listen (default: 127.0.0.1, this machine only)");
  line.add_number("--port", "N", options.port, 0, 65535,
                  "The port, or 0 for any free one (default: 8024)");
  line.add_flag("--open", show_board, "Show the board in your browser");
  line.add_value("--cors", "ORIGIN", "Let this site's pages use the API, or any with *",
                 [&](const std::string& text) { options.origin = allowed_origin(text); });
  line.read({"merels serve", "merels serve --rules morabaraba --port 8000"});
  if (show_board) options.page = "";
  serve_board(where, options);
  return 0;
}

int run_play(CommandLine& line, const DatabaseOptions& where) {
  line.read({"merels play", "merels play --rules six-mens"});
  tell("The board opens in your browser. Keep this window open while you play.\n");
  ServeOptions options = {.page = "?mode=play"};
  try {
    serve_board(where, options);
  } catch (const PortInUse&) {
    options.port = 0;
    serve_board(where, options);
  }
  return 0;
}

}  // namespace merels
