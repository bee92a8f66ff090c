// `merels openings`: prints a tree of the opening, or counts its lines.
#include <fmt/core.h>

#include "game/notation/notation.hpp"
#include "study/openings/line_count.hpp"
#include "study/openings/tree_record.hpp"
#include "system/io/output.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/database_options.hpp"
#include "tools/report/openings/tree_report.hpp"

namespace merels {

int run_openings(CommandLine& line, const DatabaseOptions& where) {
  std::string start = "start";
  std::string moves;
  std::optional<int> depth;
  std::optional<Colour> side;
  bool json = false;
  bool html = false;
  bool total = false;
  line.add_text("--moves", "MOVES", moves, "Begin after these moves");
  line.add_text("--position", "FEN", start, "Begin here, and not at the start");
  line.add_number("--depth", "PLIES", depth, 1, deepest_opening,
                  "How far to go (default: two rounds of replies, or 2 without --for)");
  line.add_value("--for", "white|black", "One move for this side, and an answer to every reply",
                 [&](const std::string& text) {
                   if (lower_case(text) != "white" && lower_case(text) != "black")
                     refuse("--for takes white or black, not " + quote(text));
                   side = parse_colour(text);
                 });
  line.add_flag("--json", json, "Print one JSON object");
  line.add_flag("--html", html, "Print a sheet for a browser to print")->excludes("--json");
  line.add_flag("--total", total, "Only count the lines that keep the value, for each ply")
      ->excludes("--for", "--json", "--html")
      ->needs("--depth");
  line.read({"merels openings --for black --moves d6 > repertoire.txt",
             "merels openings --for white --depth 5 --html > sheet.html",
             "merels openings --total --depth 8"});

  const Database database = where.open();
  const Rules& rules = database.rules();
  TreeRequest request = tree_after(rules, parse_position(rules, start), moves);
  if (total) {
    count_sound_lines(database, request.root(), depth.value_or(1), on_all_cores(),
                      [](int ply, std::uint64_t lines) {
                        print(fmt::format("{},{}\n", ply, lines));
                        flush_output();
                      });
    return 0;
  }
  request.depth = depth;
  request.side = side;
  const OpeningTree tree = opening_tree(database, request, on_all_cores());
  print(json ? tree_json(tree) : html ? tree_html(tree).source() : tree_record(tree));
  return 0;
}

}  // namespace merels
