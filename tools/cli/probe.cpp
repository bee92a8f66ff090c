// `merels probe`: looks up one position, or each row of a CSV file.
#include "game/notation/notation.hpp"
#include "game/notation/remarks.hpp"
#include "game/records/number_list.hpp"
#include "game/records/replay.hpp"
#include "study/search/labels.hpp"
#include "system/io/output.hpp"
#include "system/text.hpp"
#include "tools/cli/other_databases.hpp"
#include "tools/report/batch/batch.hpp"
#include "tools/report/probe/analysis_text.hpp"
#include "tools/report/probe/json.hpp"
#include "tools/report/review/record_input.hpp"

namespace merels {
namespace {

std::array<int, 2> parse_hands(std::string_view text) {
  const std::vector<std::string_view> numbers = words(text, ", ");
  if (numbers.size() != 2) {
    throw Error(Fault::bad_input, "--hands takes WHITE,BLACK, such as 7,7, not " + quote(text));
  }
  return {parse_hand(numbers[white], white), parse_hand(numbers[black], black)};
}

Position given_position(const Rules& rules, const Arguments& arguments) {
  const std::initializer_list<const char*> by_stones = {"--white", "--black", "--turn", "--hands"};
  arguments.exclude("POSITION", by_stones);
  if (const auto text = arguments.text("POSITION")) {
    if (!looks_like_position(trimmed(*text)) && number_list_size(*text) > 0) {
      refuse(quote(*text) + " is not a position; give a list of moves with --moves");
    }
    return parse_position(rules, *text, given_format(arguments));
  }
  if (!arguments.has_any(by_stones)) {
    if (arguments.has("--moves")) return start_position(rules);
    throw Error(Fault::bad_input,
                "give a position: start, a FEN, --moves, or --white and --black; "
                "see 'merels probe --help'");
  }
  const Position position = {.stones = {parse_points(arguments.text("--white").value_or("")),
                                        parse_points(arguments.text("--black").value_or(""))},
                             .hands = parse_hands(arguments.text("--hands").value_or("0,0")),
                             .turn = parse_colour(arguments.text("--turn").value_or("white"))};
  check_position(rules, position);
  return position;
}

// How many plies were played before a position, for numbering the moves of --line. While stones are
// placed the hands give the count, and a GBGP position states it. Programs count a FEN's move
// number differently, so any other position is taken to be at move 1, as a puzzle is.
int plies_before(const Rules& rules, const Position& position, std::string_view text) {
  int moves = 0;
  const std::string bare = without_remarks(text);
  if (const std::vector<std::string_view> fields = words(bare, ":"); fields.size() == 4) {
    moves = std::min(parse_integer(fields.back()).value_or(1), 1'000'000) - 1;
  } else if (!rules.move_while_placing && position.hands[black] > 0) {
    moves = rules.stones[black] - position.hands[black];
    if (position.turn == black && position.pending_captures > 0) --moves;
  }
  return 2 * std::max(moves, 0) + (position.turn == black ? 1 : 0);
}

int run_probe(const Arguments& arguments) {
  arguments.exclude("--batch", {"POSITION", "--moves", "--white", "--black", "--turn", "--hands",
                                "--json", "--all", "--line", "--pressure"});
  const std::optional<int> limit = arguments.number("--limit", 1, longest_draw_limit);
  const bool labels = arguments.has("--labels");
  const Format format = given_format(arguments);
  for (const std::string option : {"--labels", "--spreadsheet", "--raw"}) {
    if (arguments.has(option) && !arguments.has("--batch")) refuse(option + " needs --batch");
  }
  const Databases databases =
      open_databases(arguments, labels ? label_cache_bytes : default_cache_bytes);
  const Rules& rules = databases.main.rules();
  const auto database_for = [&](const Position& position) -> const Database& {
    return databases.under_limit(databases.main, limit.value_or(0), position);
  };
  if (const auto file = arguments.text("--batch")) {
    return probe_batch(database_for(start_position(rules)), *file,
                       {limit, labels, CsvWriter(arguments, rules), format});
  }

  const Position given = given_position(rules, arguments);
  const Game game = replay_list(rules, given, arguments.text("--moves").value_or(""), format);
  const Position position = game.positions.back();
  const Database& database = database_for(position);
  const Order order = arguments.has("--pressure") ? Order::pressure : Order::plain;
  Analysis analysis = {position, database.value(position), database.moves(position, order)};
  if (limit) check_limit(analysis, database, *limit);
  analysis.plies_before = plies_before(rules, given, arguments.text("POSITION").value_or(""));
  // A ply is over once the turn has passed, which it has not while a capture is pending.
  for (std::size_t i = 1; i < game.positions.size(); ++i) {
    if (game.positions[i].turn != game.positions[i - 1].turn) ++analysis.plies_before;
  }
  if (arguments.has("--line")) analysis.line = best_line(database, position, order);
  if (arguments.has("--json")) {
    print(analysis_json(database.rules(), analysis));
    return 0;
  }
  Screen screen = output_screen();
  if (arguments.has("--all")) screen.rows = Screen().rows;
  print_styled(analysis_text(database, analysis, screen));
  return 0;
}

}  // namespace

Command probe_subcommand() {
  return {"probe",
          "Give the value of a position and of every move, best first",
          {{"POSITION", "TEXT", "start, or a FEN or other program's position, in quotes"},
           {"--moves", "MOVES", "Play these first, from the start or from the position"},
           {"--white", "POINTS", "White's stones, such as a7,d7"},
           {"--black", "POINTS", "Black's stones"},
           {"--turn", "white|black", "The side to move (default: white)"},
           {"--hands", "WHITE,BLACK", "Stones still to place (default: 0,0)"},
           {"--all", "", "Leave nothing out to fit the terminal"},
           {"--line", "", "Also print best play to the end"},
           {"--pressure", "", "Rank drawing moves by pressure; count the replies that lose"},
           {"--limit", "PLIES", "Say whether a result stands under this no-progress limit"},
           {"--json", "", "Print one JSON object"},
           {"--batch", "FILE", "Answer each row of a CSV file or list; - is standard input"},
           format_option(),
           {"--labels", "", "With --batch, add the value-keeping moves and the symmetry key"},
           spreadsheet_option(),
           raw_option()},
          {"merels probe --moves \"d6 f4 d2\"", "merels probe start --json",
           "merels probe --white a4,d5,c3 --black d6,f4,e3 --turn white --line",
           "merels probe \"********/@*@*****/O******O w p p 2 7 2 7 0 0 0 0 0 0 0 0 3\"",
           "merels probe --batch positions.csv > values.csv"},
          run_probe};
}

}  // namespace merels
