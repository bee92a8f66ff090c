#include "tools/report/puzzles/puzzle_json.hpp"

#include "game/notation/notation.hpp"
#include "system/io/json_values.hpp"
#include "tools/report/move_names.hpp"

namespace merels {
namespace {

Json try_json(const Rules& rules, const Position& position, const Try& tempting) {
  const Position next = play(position, tempting.move);
  return {{"move", move_name(rules, position, tempting.move)},
          {"value", to_string(tempting.outcome)},
          {"refutation",
           tempting.refutation ? Json(move_name(rules, next, *tempting.refutation)) : Json()}};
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
       {"try", try_json(rules, puzzle.position, puzzle.tempting)},
       {"game", puzzle.game.empty() ? Json() : Json(line_names(rules, start, puzzle.game))},
       {"source", text_or_null(source)},
       {"rules", describe(rules)}});
}

}  // namespace merels
