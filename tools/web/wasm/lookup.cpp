// The WebAssembly module: answers the web API's requests from a compact file, with no server.
// lookup.js is its only caller.
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "db/query/open.hpp"
#include "system/not_ready.hpp"
#include "tools/web/api/answers.hpp"

namespace merels {

// A database that JavaScript reads for us. Offsets are doubles, because those are its numbers.
class Lookup {
 public:
  // Copies some bytes of the file, or returns false if they have still to be fetched.
  using HostRead = bool (*)(double offset, std::uint8_t* bytes, std::size_t size);

  Lookup(HostRead read, double size) : read_(read), size_(static_cast<std::uint64_t>(size)) {}

  const Reply& answer(const Request& request) {
    const auto route = [this](const Request& asked) {
      return Reply{answer_for(asked.path)(databases(), asked)};
    };
    reply_ = answer_or_error({"GET", route}, request);
    return reply_;
  }

  [[nodiscard]] const Reply& last_reply() const { return reply_; }

 private:
  using Answer = std::string (*)(const Databases&, const Request&);

  static Answer answer_for(const std::string& route) {
    const std::map<std::string, Answer> answers = {
        {"game", answer_game},        {"moves", answer_moves},       {"read", answer_read},
        {"probe", answer_probe},      {"outcomes", answer_outcomes}, {"line", answer_line},
        {"opponent", answer_opponent}};
    return answers.at(route);
  }

  // Opening reads the file too, so it may take several requests to succeed.
  const Databases& databases() {
    const auto read = [host = read_](std::uint64_t offset, std::size_t size) {
      Bytes bytes(size);
      if (!host(static_cast<double>(offset), bytes.data(), size)) throw NotReady();
      return bytes;
    };
    if (!databases_)
      databases_ = {.main = Database(open_store_through(read, size_)), .chosen = true};
    return *databases_;
  }

  HostRead read_;
  std::uint64_t size_;
  std::optional<Databases> databases_;
  Reply reply_;
};

extern "C" {

// A Lookup is never freed. It has an instance of the module to itself, and goes when that does.
Lookup* lookup_new(Lookup::HostRead read, double size) { return new Lookup(read, size); }

// Answers a target such as "probe?moves=d6", and returns the status that the server would give.
int lookup_ask(Lookup* lookup, const char* target, const char* body, std::size_t body_size) {
  Request request = parse_target(target);
  request.body = {body, body_size};
  return lookup->answer(request).status;
}

// The JSON of the last answer.
const char* lookup_reply(const Lookup* lookup) { return lookup->last_reply().body.c_str(); }

}  // extern "C"
}  // namespace merels
