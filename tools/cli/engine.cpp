// `merels engine`: passes lines between the standard streams and an Engine.
#include "tools/engine/engine.hpp"

#include "system/io/line_reader.hpp"
#include "system/io/output.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/database_options.hpp"

namespace merels {

int run_engine(CommandLine& line, const DatabaseOptions& where) {
  Opponent player = {perfect_level, 0};
  line.add_number("--level", "N", player.level, weakest_level, perfect_level,
                  "Strength, from 1 to 10 (default: 10, from the database)");
  line.add_number("--seed", "N", player.seed, 0, highest_engine_seed,
                  "Another seed gives other games (default: 0)");
  line.read({R"(printf 'uci\nposition startpos moves d6 f4\ngo\n' | merels engine)",
             "merels engine --level 3 --seed 7", "merels engine --rules tournament"});

  const Databases databases = where.open_with_others();
  Engine engine(databases, "Merels " MERELS_VERSION, player);
  LineReader input("-", [] {});
  while (!engine.has_quit()) {
    const std::optional<std::string_view> request = input.next();
    if (!request) break;
    const bool cut_short = request->size() >= LineReader::longest_line;
    print(cut_short ? engine.refuse_long_line() : engine.answer(*request));
    flush_output();
  }
  return 0;
}

}  // namespace merels
