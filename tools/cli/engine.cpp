// `merels engine`: passes lines between the standard streams and an Engine.
#include "tools/engine/engine.hpp"

#include "tools/cli/location.hpp"
#include "tools/io/line_reader.hpp"
#include "tools/io/output.hpp"

namespace merels {
namespace {

int run_engine(const Arguments& arguments) {
  const Database database = open_database(arguments);
  Engine engine(database, "Merels " MERELS_VERSION);
  LineReader input("-", [] {});
  while (!engine.has_quit()) {
    const std::optional<std::string> line = input.next();
    if (!line) break;
    const bool cut_short = line->size() >= LineReader::longest_line;
    print(cut_short ? engine.refuse_long_line() : engine.answer(*line));
    flush_output();
  }
  return 0;
}

}  // namespace

Command engine_subcommand() {
  return {"engine",
          "Play perfectly as an engine, over Sanmill's UCI or GBGP",
          {},
          {R"(printf 'uci\nposition startpos moves d6 f4\ngo\n' | merels engine)",
           "merels engine --rules tournament"},
          run_engine};
}

}  // namespace merels
