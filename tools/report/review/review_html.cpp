#include <span>
#include <utility>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/io/output.hpp"
#include "tools/report/diagram.hpp"
#include "tools/report/printed_page.hpp"
#include "tools/report/review/review.hpp"

namespace merels {
namespace {

constexpr Markup review_style = R"(
section > p { margin: 2mm 0 }
section > h2 { margin-top: 5mm; break-after: avoid }
figure { display: flex; flex-wrap: wrap; gap: 2mm 5mm; margin: 3mm 0; break-inside: avoid }
figure div { width: 48mm; font-size: 8pt; text-align: center }
figcaption { flex: 1 1 65mm }
figcaption h2 { margin-bottom: 1mm }
)";

constexpr std::size_t longest_unaided_line = 6;  // in plies

class GamePage {
 public:
  GamePage(const Review& review, const PlayerChoice& players)
      : review_(review), players_(players) {}

  // The moves run on as text, which a diagram interrupts at each mistake.
  [[nodiscard]] Html line_html(std::span<const ReviewedPly> plies, std::size_t first_ply,
                               std::span<const std::string> comments, bool is_main) const {
    Html html;
    Html run;
    bool numbered = true;
    const ReviewedPly* shown_before = nullptr;
    for (std::size_t at = 0; at < plies.size(); ++at) {
      const ReviewedPly& ply = plies[at];
      const bool shown = (ply.mistake() || ply.doubtful_mistake()) &&
                         players_.includes(review_.record, ply.position.turn);
      numbered = numbered || ply.position.turn == white;
      run += with_whole_moves((numbered ? move_number(review_, first_ply + at) + " " : "") +
                              ply.name(review_.rules) + (ply.mistake() ? "?" : ""));
      if (!comments[at].empty()) run += Html("<i>{}</i> ", printable_line(comments[at]));
      numbered = shown || !comments[at].empty();
      if (shown) {
        const bool decisive = is_main && review_.decided_by(at);
        html += Html("<p>{}</p>\n{}", std::exchange(run, {}),
                     mistake_html(ply, first_ply + at, decisive, shown_before));
      }
      shown_before = shown ? &ply : nullptr;
    }
    return run.source().empty() ? html : Html("{}<p>{}</p>\n", html, run);
  }

  [[nodiscard]] Html variation_html(const ReviewedVariation& variation) const {
    Html html("<h2>A variation{} at move {}</h2>\n{}", variation.depth > 1 ? " within it" : "",
              move_number(review_, variation.first_ply),
              line_html(variation.plies, variation.first_ply, variation.comments, false));
    if (!variation.plies.empty()) {
      const ReviewedPly& last = variation.plies.back();
      html += Html("<p>For {}, its value is then: {}.</p>\n", colour_name(last.position.turn),
                   ply_value_text(review_, last));
    }
    if (variation.error) html += Html("<p>It stops here: {}.</p>\n", variation.error->reason);
    return html;
  }

 private:
  [[nodiscard]] Html mistake_html(const ReviewedPly& ply, std::size_t at, bool decisive,
                                  const ReviewedPly* shown_before) const {
    const Rules& rules = review_.rules;
    const Position next = ply.next(rules);
    const std::string heading = move_number(review_, at) + " " + ply.name(rules) + " " +
                                mistake_text(rules, ply) +
                                (decisive ? ". This decided the game." : ".");
    return Html("<figure><div>{}<br>{}</div><figcaption><h2>{}</h2>{}</figcaption>{}</figure>\n",
                diagram_svg(rules, next, ply.move), hands_text(next), with_whole_moves(heading),
                paragraphs_html(mistake_paragraphs(review_, ply, at, Length::whole, shown_before)),
                point_html(next, ply.explanation.refutation));
  }

  // Few players can see the end of a long line from its beginning.
  [[nodiscard]] Html point_html(Position position, const ExplainedLine& line) const {
    const std::size_t point = line.reason.ply;
    if (point < longest_unaided_line) return {};
    for (std::size_t ply = 0; ply < point; ++ply) position = play(position, line.moves[ply]);
    const Move& move = line.moves[point];
    return Html("<div>{}<br>In that line, after {}</div>",
                diagram_svg(review_.rules, play(position, move), move),
                move_name(review_.rules, position, move));
  }

  const Review& review_;
  const PlayerChoice& players_;
};

}  // namespace

Html reviews_beginning(const Review& first) {
  return page_beginning(printable_line("Review: " + game_title(first.record)), review_style);
}

Html review_html(const Review& review, const PlayerChoice& players) {
  const Record& record = review.record;
  const GamePage page(review, players);
  std::string facts;
  for (const char* name : {"Event", "Site", "Date"}) {
    const std::string value = record.tag(name).value;
    if (value.find_first_not_of("?. ") != std::string::npos) facts += value + ". ";
  }
  Html html("<header><h1>{}</h1><p>{}Rules: {}.</p></header>\n", printable_line(game_title(record)),
            printable_line(facts), rules_text(review));
  if (!review.plies.empty() && review.plies.front().position != start_position(review.rules)) {
    const Position& start = review.plies.front().position;
    html += Html("<figure><div>{}<br>{}</div></figure>\n", diagram_svg(review.rules, start),
                 hands_text(start));
  }
  std::vector<std::string> comments;
  for (const WrittenMove& move : record.moves) comments.push_back(move.comment);
  html += page.line_html(review.plies, 0, comments, true);
  html += Html("<p><b>{}</b></p>\n", printable_line(closing_text(review, " ")));
  if (!review.missing.empty()) html += Html("<p>Some values are unknown.</p>\n");
  for (const ReviewedVariation& variation : review.variations) {
    html += page.variation_html(variation);
  }
  return Html("<section>{}</section>\n", html);
}

}  // namespace merels
