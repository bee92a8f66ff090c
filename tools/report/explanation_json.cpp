#include "tools/report/explanation_json.hpp"

#include "game/notation/move_names.hpp"

namespace merels {

void add_line(Json& object, const char* name, const Rules& rules, const Position& start,
              const ExplainedLine& line) {
  object[name] = line_names(rules, start, line.moves);
  object["reason"] = text_or_null(line.reason.sentence);
  object["motif"] = text_or_null(motif_name(line.reason.motif));
}

void add_explanation(Json& object, const Rules& rules, const Position& before,
                     const Position& after, const Explanation& explanation) {
  add_line(object, "refutation", rules, after, explanation.refutation);
  object["win"] = win_json(rules, before, explanation.win);
}

Json win_json(const Rules& rules, const Position& start, const ExplainedLine& win) {
  Json object;
  if (!win.moves.empty()) add_line(object, "line", rules, start, win);
  return object;
}

}  // namespace merels
