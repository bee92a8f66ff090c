// `merels probe`: looks up one position, or each row of a CSV file.
#include "db/query/reachable.hpp"
#include "game/notation/notation.hpp"
#include "game/notation/remarks.hpp"
#include "game/records/number_list.hpp"
#include "game/records/replay.hpp"
#include "system/io/output.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/report/batch/batch.hpp"
#include "tools/report/probe/analysis_text.hpp"
#include "tools/report/probe/json.hpp"

namespace merels {
namespace {

struct ProbeOptions {
  std::optional<std::string> position, moves, white, black, turn, hands, batch, why;
  std::optional<int> limit;
  Format format = Format::any;
  CsvGuard guard = CsvGuard::text;
  bool all = false;
  bool line = false;
  bool pressure = false;
  bool json = false;
  bool labels = false;
};

void add_probe_options(CommandLine& line, ProbeOptions& options) {
  CLI::Option* const position =
      line.add_text("POSITION", "TEXT", options.position,
                    "start, or a FEN or other program's position, in quotes");
  line.add_text("--moves", "MOVES", options.moves,
                "Play these first, from the start or from the position");
  line.add_text("--white", "POINTS", options.white, "White's stones, such as a7,d7");
  line.add_text("--black", "POINTS", options.black, "Black's stones");
  line.add_text("--turn", "white|black", options.turn, "The side to move (default: white)");
  line.add_text("--hands", "WHITE,BLACK", options.hands, "Stones still to place (default: 0,0)");
  line.add_text("--why", "MOVE", options.why, "Say why this move wins or loses");
  line.add_flag("--all", options.all, "Leave nothing out to fit the terminal");
  line.add_flag("--line", options.line, "Also print best play to the end");
  line.add_flag("--pressure", options.pressure,
                "Rank drawing moves by pressure; name the replies that lose");
  line.add_number("--limit", "PLIES", options.limit, 1, longest_draw_limit,
                  "Say whether a result stands under this no-progress limit");
  line.add_flag("--json", options.json, "Print one JSON object");
  CLI::Option* const batch =
      line.add_text("--batch", "FILE", options.batch,
                    "Answer each row of a CSV file or list; - is standard input");
  add_format(line, options.format);
  line.add_flag("--labels", options.labels,
                "With --batch, add the value-keeping moves and the symmetry key")
      ->needs(batch);
  add_csv_guard(line, options.guard, batch);
  position->excludes("--white", "--black", "--turn", "--hands");
  batch->excludes("POSITION", "--moves", "--white", "--black", "--turn", "--hands", "--json",
                  "--all", "--line", "--pressure", "--why");
}

std::array<int, 2> parse_hands(std::string_view text) {
  const std::vector<std::string_view> numbers = words(text, ", ");
  if (numbers.size() != 2) {
    refuse("--hands takes WHITE,BLACK, such as 7,7, not " + quote(text));
  }
  return {parse_hand(numbers[white], white), parse_hand(numbers[black], black)};
}

Position given_position(const Rules& rules, const ProbeOptions& options) {
  if (const auto& text = options.position) {
    if (!looks_like_position(trimmed(*text)) && number_list_size(*text) > 0) {
      refuse(quote(*text) + " is not a position; give a list of moves with --moves");
    }
    return parse_position(rules, *text, options.format);
  }
  if (!options.white && !options.black && !options.turn && !options.hands) {
    if (options.moves) return start_position(rules);
    refuse(
        "give a position: start, a FEN, --moves, or --white and --black; "
        "see 'merels probe --help'");
  }
  const Position position = {.stones = {parse_points(options.white.value_or("")),
                                        parse_points(options.black.value_or(""))},
                             .hands = parse_hands(options.hands.value_or("0,0")),
                             .turn = parse_colour(options.turn.value_or("white"))};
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

}  // namespace

int run_probe(CommandLine& line, const DatabaseOptions& where) {
  ProbeOptions options;
  add_probe_options(line, options);
  line.read({"merels probe --moves \"d6 f4 d2\"", "merels probe start --json",
             "merels probe --moves \"a7 d6 d7 f4\" --why g4",
             "merels probe --white a4,d5,c3 --black d6,f4,e3 --turn white --line",
             "merels probe \"********/@*@*****/O******O w p p 2 7 2 7 0 0 0 0 0 0 0 0 3\"",
             "merels probe --batch positions.csv > values.csv"});

  const Databases databases = where.open_with_others();
  const Rules& rules = databases.main.rules();
  const auto database_for = [&](const Position& position) -> const Database& {
    return databases.under_limit(databases.main, options.limit.value_or(0), position);
  };
  if (options.batch) {
    return probe_batch(
        database_for(start_position(rules)), *options.batch,
        {options.limit, options.labels, CsvWriter(options.guard, rules), options.format});
  }

  const Position given = given_position(rules, options);
  const Game game = replay_list(rules, given, options.moves.value_or(""), options.format);
  const Position position = game.positions.back();
  const Database& database = database_for(position);
  const Order order = options.pressure ? Order::pressure : Order::plain;
  Analysis analysis = {position, database.value(position)};
  rank_moves(analysis, database, order);
  if (options.limit) check_limit(analysis, database, *options.limit);
  analysis.reachable = is_reachable(database.store(), database.rules(), position);
  analysis.plies_before = plies_before(rules, given, options.position.value_or(""));
  // A ply is over once the turn has passed, which it has not while a capture is pending.
  for (std::size_t i = 1; i < game.positions.size(); ++i) {
    if (game.positions[i].turn != game.positions[i - 1].turn) ++analysis.plies_before;
  }
  if (options.line) analysis.line = best_line(database, position, order);
  if (options.why) {
    const Move move = parse_move(rules, position, *options.why);
    analysis.why = {*std::ranges::find(analysis.moves, move, &RankedMove::move),
                    explain(database, position, move)};
  }
  if (options.json) {
    print(analysis_json(database.rules(), analysis));
    return 0;
  }
  Screen screen = output_screen();
  if (options.all) screen.rows = Screen().rows;
  print_styled(analysis_text(database, analysis, screen));
  return 0;
}

}  // namespace merels
