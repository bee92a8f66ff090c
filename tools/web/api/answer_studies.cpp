// /api/why and /api/openings: what the board shows of study/.
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "study/explain/explanation.hpp"
#include "study/openings/line_count.hpp"
#include "study/openings/tree_record.hpp"
#include "tools/web/api/answers.hpp"
#include "tools/web/api/steps.hpp"

namespace merels {
namespace {

Json explained_json(const Rules& rules, const Position& start, const ExplainedLine& line) {
  if (line.moves.empty()) return nullptr;
  return {{"moves", steps_json(rules, start, line.moves)},
          {"reason", text_or_null(line.reason.sentence)},
          {"motif", text_or_null(motif_name(line.reason.motif))}};
}

}  // namespace

std::string answer_why(const Databases& databases, const NamedValues& parameters) {
  const Rules& rules = databases.main.rules();
  const Position position = asked_position(rules, parameters);
  if (!parameters.has("move")) refuse("give move=...");
  const Move move = parse_move(rules, position, parameters.text("move").value_or(""));
  const Explanation found =
      explain(asked_database(databases, parameters, position), position, move);
  return json_text({{"refutation", explained_json(rules, play(position, move), found.refutation)},
                    {"win", explained_json(rules, position, found.win)}});
}

std::string answer_openings(const Databases& databases, const NamedValues& parameters) {
  const Rules& rules = databases.main.rules();
  TreeRequest request =
      tree_after(rules, asked_start(rules, parameters), parameters.text("moves").value_or(""));
  request.depth = parameters.number("depth", 1, deepest_opening);
  if (const auto side = parameters.text("for")) request.side = parse_colour(*side);
  return json_text(
      {{"record", tree_record(opening_tree(databases.main, request, on_this_thread))}});
}

}  // namespace merels
