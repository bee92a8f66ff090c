#include "tools/report/review/review_json.hpp"

#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "system/io/json_values.hpp"

namespace merels {
namespace {

bool has_limit(const Review& review) { return review.draws.limit_for(fewest_stones) > 0; }

// With `from_tables`, the values are those that the limit is checked against.
Json ply_json(const Rules& rules, const ReviewedPly& ply, bool limited, bool from_tables) {
  const Value& before = from_tables ? ply.checked_before.value : ply.before;
  const Value& after = from_tables ? ply.checked_after.value : ply.after;
  Json object = Json::object();
  object["move"] = move_name(rules, ply.position, ply.move);
  object["before"] = to_string(before.outcome);
  object["after"] = to_string(after.outcome);
  Json& best = object["best"] = Json::array();
  for (const Move& move : from_tables&& ply.best_in_tables ? *ply.best_in_tables : ply.best) {
    best.push_back(move_name(rules, ply.position, move));
  }
  object["position"] = numbered_fen(rules, ply.position, ply.number);
  object["dtc"] = or_null(before.dtc);
  object["dtw"] = or_null(before.dtw);
  object["after_dtc"] = or_null(after.dtc);
  object["after_dtw"] = or_null(after.dtw);
  if (limited) {
    object["within_limit"] = or_null(ply.checked_before.decided_and_stands());
    object["after_within_limit"] = or_null(ply.checked_after.decided_and_stands());
  }
  return object;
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
    Json plies = Json::array();
    for (const ReviewedPly& ply : variation.plies) {
      plies.push_back(ply_json(review.rules, ply, has_limit(review), review.limit_given));
    }
    list.push_back({{"ply", variation.first_ply + 1},
                    {"depth", variation.depth},
                    {"plies", plies},
                    {"error", error_json(variation.error)}});
  }
  return list;
}

std::string all_warnings(const Review& review) {
  std::string text;
  for (const auto* warnings : {&review.warnings, &review.record.warnings}) {
    for (const std::string& warning : *warnings) text += (text.empty() ? "" : "; ") + warning;
  }
  return text;
}

}  // namespace

std::string review_json(const Review& review, const std::string& file) {
  const Record& record = review.record;
  Json object = {{"file", text_or_null(file)},    {"game", record.number},
                 {"white", record.player(white)}, {"black", record.player(black)},
                 {"result", record.result()},     {"rules", describe(review.rules)}};
  Json& plies = object["plies"] = Json::array();
  for (const ReviewedPly& ply : review.plies)
    plies.push_back(ply_json(review.rules, ply, has_limit(review), review.limit_given));
  object["variations"] = variations_json(review);
  object["decisive_ply"] = or_null(review.decisive_ply);
  object["decided"] = review.decided();
  object["position"] = numbered_fen(review.rules, review.last, review.last_number);
  object["value"] =
      to_string((review.limit_given ? review.checked_last.value : review.last_value).outcome);
  if (has_limit(review)) object["within_limit"] = or_null(review.checked_last.decided_and_stands());
  object["conclusion"] = text_or_null(conclusion(review));
  object["warning"] = text_or_null(all_warnings(review));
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
    item.update(ply_json(mistake.rules, mistake.what, false, false));
    object["mistakes"].push_back(item);
  }
  return json_text(object);
}

}  // namespace merels
