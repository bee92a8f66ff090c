#include "tools/report/review/review.hpp"

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "tools/report/explanation_json.hpp"

namespace merels {
namespace {

bool has_limit(const Review& review) { return review.draws.limit_for(fewest_stones) > 0; }

Json ply_json(const Rules& rules, const ReviewedPly& ply) {
  Json object;
  object["move"] = ply.name(rules);
  object["before"] = to_string(ply.before().outcome);
  object["after"] = to_string(ply.after().outcome);
  object["best"] = choice_names(rules, ply.position, ply.best);
  object["position"] = numbered_fen(rules, ply.position, ply.number);
  object["dtc"] = or_null(ply.before().dtc);
  object["dtw"] = or_null(ply.before().dtw);
  object["after_dtc"] = or_null(ply.after().dtc);
  object["after_dtw"] = or_null(ply.after().dtw);
  if (ply.mistake()) add_explanation(object, rules, ply.position, ply.next(rules), ply.explanation);
  return object;
}

// The ply as if there were no draw rules but those of the tables.
ReviewedPly as_in_tables(ReviewedPly ply) {
  ply.checked_before.stands = ply.checked_after.stands = true;
  if (ply.best_in_tables) ply.best = *ply.best_in_tables;
  return ply;
}

// Whoever gives a limit gets the values that it is checked against.
Json plies_json(const Review& review, const std::vector<ReviewedPly>& plies) {
  Json list = Json::array();
  for (const ReviewedPly& ply : plies) {
    Json object = ply_json(review.rules, review.limit_given ? as_in_tables(ply) : ply);
    if (has_limit(review)) {
      object["within_limit"] = or_null(ply.checked_before.decided_and_stands());
      object["after_within_limit"] = or_null(ply.checked_after.decided_and_stands());
    }
    list.push_back(std::move(object));
  }
  return list;
}

Json error_json(const std::optional<RecordError>& error) {
  if (!error) return nullptr;
  return {{"reason", error->reason},
          {"line", error->line},
          {"ply", error->ply > 0 ? Json(error->ply) : Json()}};
}

Json variations_json(const Review& review) {
  Json list = Json::array();
  for (const ReviewedVariation& variation : review.variations) {
    list.push_back({{"ply", variation.first_ply + 1},
                    {"depth", variation.depth},
                    {"plies", plies_json(review, variation.plies)},
                    {"error", error_json(variation.error)}});
  }
  return list;
}

}  // namespace

std::string review_json(const Review& review, const std::string& file) {
  const Record& record = review.record;
  Json object = {{"file", text_or_null(file)},    {"game", record.number},
                 {"white", record.player(white)}, {"black", record.player(black)},
                 {"result", record.result()},     {"rules", describe(review.rules)}};
  object["plies"] = plies_json(review, review.plies);
  object["variations"] = variations_json(review);
  object["decisive_ply"] = or_null(review.decisive_ply);
  object["decided"] = review.decided();
  object["position"] = numbered_fen(review.rules, review.last, review.last_number);
  object["value"] =
      to_string((review.limit_given ? review.checked_last.value : review.last_value()).outcome);
  if (has_limit(review)) object["within_limit"] = or_null(review.checked_last.decided_and_stands());
  object["conclusion"] = text_or_null(conclusion(review));
  object["warning"] = text_or_null(review.all_warnings("; "));
  object["missing"] = text_or_null(review.missing);
  object["error"] = error_json(review.error);
  return json_text(object);
}

std::string summary_json(const std::string& name, const PlayerSummary& summary) {
  Json object = {{"player", name},
                 {"games", summary.score.games()},
                 {"wins", summary.score.wins},
                 {"draws", summary.score.draws},
                 {"losses", summary.score.losses},
                 {"moves", summary.moves},
                 {"mistakes", Json::array()}};
  for (const Mistake& mistake : summary.mistakes) {
    Json item = {{"file", mistake.file},
                 {"game", mistake.game},
                 {"ply", mistake.ply},
                 {"decisive", mistake.decisive}};
    item.update(ply_json(mistake.rules, mistake.what));
    object["mistakes"].push_back(item);
  }
  return json_text(object);
}

}  // namespace merels
