// `merels engine`: passes lines between the standard streams and an Engine.
#include "tools/engine/engine.hpp"

#include "system/io/line_reader.hpp"
#include "system/io/output.hpp"
#include "tools/cli/other_databases.hpp"

namespace merels {
namespace {

int run_engine(const Arguments& arguments) {
  const Opponent player = {
      arguments.number("--level", weakest_level, perfect_level).value_or(perfect_level),
      static_cast<std::uint64_t>(arguments.number("--seed", 0, highest_engine_seed).value_or(0))};
  const Databases databases = open_databases(arguments);
  Engine engine(databases, "Merels " MERELS_VERSION, player);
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
          "Play as an engine, over Sanmill's UCI or GBGP",
          {{"--level", "N", "Strength, from 1 to 10 (default: 10, from the database)"},
           {"--seed", "N", "Another seed gives other games (default: 0)"}},
          {R"(printf 'uci\nposition startpos moves d6 f4\ngo\n' | merels engine)",
           "merels engine --level 3 --seed 7", "merels engine --rules tournament"},
          run_engine};
}

}  // namespace merels
