// The WebAssembly module: answers the web API's requests from a compact file, with no server.
// lookup.js is its only caller, and makes one instance of the module for each database.
#include <cstddef>
#include <cstdint>

#include "db/query/open.hpp"
#include "system/not_ready.hpp"
#include "tools/web/api/answers.hpp"

namespace merels {

// Copies some bytes of the file, or returns false if they have still to be fetched. Offsets and
// sizes of files are doubles, because those are JavaScript's numbers.
using HostRead = bool (*)(double offset, std::uint8_t* bytes, std::size_t size);

namespace {

Database open_through_host(HostRead host_read, double file_size) {
  const auto read = [host_read](std::uint64_t offset, std::size_t size) {
    Bytes bytes(size);
    if (!host_read(static_cast<double>(offset), bytes.data(), size)) throw NotReady();
    return bytes;
  };
  return Database(open_store_through(read, static_cast<std::uint64_t>(file_size)));
}

}  // namespace

// Answers a target such as "/api/probe?moves=d6", and returns the status that the server would
// give. `json` then points to the reply, until the next call.
extern "C" int lookup(HostRead read, double file_size, const char* target, const char* body,
                      std::size_t body_size, const char** json) {
  const auto answer = [&](const Request& request) {
    // Opening reads the file too. If it throws, the next request tries again.
    static const Databases databases = {.main = open_through_host(read, file_size),
                                        .path_named = true};
    static const Routes routes = lookup_routes(databases);
    return routes.at(request.path).answer(request);
  };
  Request request = parse_target(target);
  request.body = {body, body_size};
  static Reply reply;
  reply = answer_or_error({"GET", answer}, request);
  *json = reply.body.c_str();
  return reply.status;
}

}  // namespace merels
