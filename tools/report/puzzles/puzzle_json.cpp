#include "tools/report/puzzles/puzzle_json.hpp"

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "tools/report/explanation_json.hpp"

namespace merels {
namespace {

Json try_json(const Rules& rules, const Position& position, const Try& tempting) {
  const Position next = play(position, tempting.move);
  const std::vector<Move>& line = tempting.refutation.moves;
  Json object = {
      {"move", move_name(rules, position, tempting.move)},
      {"value", to_string(tempting.outcome)},
      {"refutation", line.empty() ? Json() : Json(move_name(rules, next, line.front()))}};
  add_line(object, "line", rules, next, tempting.refutation);
  return object;
}

}  // namespace

std::string puzzle_json(const Rules& rules, const Puzzle& puzzle, const std::string& source) {
  const Position last = solver_positions(puzzle.position, puzzle.solution.moves).back();
  const Position start = start_position(rules);
  return json_text(
      {{"position", fen(rules, puzzle.position)},
       {"kind", puzzle.kind == PuzzleKind::win ? "win" : "save"},
       {"solution", line_names(rules, puzzle.position, puzzle.solution.moves)},
       {"difficulty", puzzle.difficulty},
       {"last_moves", choice_names(rules, last, puzzle.solution.last_moves)},
       {"win", win_json(rules, puzzle.position, puzzle.win)},
       {"try", try_json(rules, puzzle.position, puzzle.tempting)},
       {"game", puzzle.game.empty() ? Json() : Json(line_names(rules, start, puzzle.game))},
       {"source", text_or_null(source)},
       {"rules", describe(rules)}});
}

}  // namespace merels
