// `merels serve`: runs the web board and its JSON API.
#include <fmt/core.h>

#include "tools/cli/location.hpp"
#include "tools/cli/other_databases.hpp"
#include "tools/io/advice.hpp"
#include "tools/io/output.hpp"
#include "tools/io/terminal.hpp"
#include "tools/web/api/routes.hpp"
#include "tools/web/page_files.hpp"
#include "tools/web/server.hpp"

namespace merels {
namespace {

constexpr int usual_port = 8024;

int run_serve(const Arguments& arguments) {
  const std::string host = arguments.text("--host").value_or("127.0.0.1");
  const int port = arguments.number("--port", 0, 65535).value_or(usual_port);
  allow_many_connections();
  const Databases databases = open_databases(arguments);
  const Database& database = databases.main;
  if (database.store().tables().empty()) {
    tell_message("merels: warning: " +
                 with_advice(database.missing_table(start_position(database.rules()))));
  }
  Routes routes = page_routes();
  routes.merge(api_routes(databases));

  Server server(host, port, std::move(routes));
  const bool ipv6 = host.find(':') != std::string::npos;
  print(fmt::format("http://{}:{}/\n", ipv6 ? "[" + host + "]" : host, server.port()));
  flush_output();
  tell(fmt::format("Serving {} ({}). Ctrl-C stops it.\n", database.store().path().string(),
                   describe(database.rules())));
  server.run();
  return 0;
}

}  // namespace

Command serve_subcommand() {
  return {"serve",
          "Serve the web board and its JSON API",
          {{"--host", "ADDRESS", "Where to listen (default: 127.0.0.1, this machine only)"},
           {"--port", "N", "The port, or 0 for any free one (default: 8024)"}},
          {"merels serve", "merels serve --rules morabaraba --port 8000"},
          run_serve};
}

}  // namespace merels
