// Reads the trials of the Ludii general game system, of which only these lines matter:
//
//     game=/lud/Nine Men's Morris.lud
//     Move=[Move:mover=1,from=24,to=19,actions=[...]]           a placement, from a hand
//     Move=[Move:mover=1,from=20,to=20,actions=[Remove:...]]    the capture of the move before
//     winner=1
#include <string>
#include <utility>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "game/records/prose.hpp"
#include "game/records/record_format.hpp"
#include "system/error.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Row by row from the bottom: a1, d1, g1, b2 and so on.
constexpr PointOrder rows_from_bottom = {6,  5,  4, 14, 13, 12, 22, 21, 20, 7, 15, 23,
                                         19, 11, 3, 16, 17, 18, 8,  9,  10, 0, 1,  2};

// Spreadsheets put a line in quotes, and mail puts ">" before it. Since unknown lines are skipped,
// these marks would otherwise hide a move.
std::string_view take_trial_line(std::string_view& text) {
  const std::string_view line = take_line(text);
  const std::size_t begin = line.find_first_not_of(" \t\r\">");
  if (begin == std::string_view::npos) return "";
  return line.substr(begin, line.find_last_not_of(" \t\r\"") + 1 - begin);
}

bool begins_trial(std::string_view text, Format /*named*/ = Format::any) {
  const std::string_view line = take_trial_line(text);
  return line.starts_with("game=") && line.find(".lud") != std::string_view::npos;
}

std::size_t trial_size(std::string_view text) {
  if (!begins_trial(text)) return 0;
  std::string_view rest = text;
  do {
    take_line(rest);
  } while (!rest.empty() && !begins_trial(rest));
  return text.size() - rest.size();
}

Point ludii_point(int site) {
  if (site >= ring_point_count) refuse("Ludii's points are 0 to 23, not " + std::to_string(site));
  return Point{rows_from_bottom.at(site)};
}

// Reads the rest of a line after "Move=[Move:".
void read_ludii_move(std::string_view move, Transcript& transcript) {
  const std::vector<std::string_view> fields = words(move, ",= ");
  const auto number = [&](std::size_t pair, const std::string& name) {
    if (fields.size() <= 2 * pair + 2 || fields[2 * pair] != name) {
      refuse("a Ludii move begins with mover=, from= and to=, unlike " + quote(move));
    }
    return read_count(fields[2 * pair + 1], "Ludii's " + name);
  };
  const int player = number(0, "mover");
  // Mover 0 fills the hands, and a pass moves no stone.
  if (player == 0 || move.find("[Pass") != std::string_view::npos) return;
  if (player > 2) refuse("Ludii's movers are 1 and 2, not " + std::to_string(player));
  const Colour mover = player == 1 ? white : black;
  const int from = number(1, "from");
  const Point to = ludii_point(number(2, "to"));
  if (move.find("[Remove:") != std::string_view::npos) return transcript.add_capture(to, mover);
  const bool from_hand = from == ring_point_count || from == ring_point_count + 1;
  transcript.add_move((from_hand ? "" : point_name(ludii_point(from)) + "-") + point_name(to),
                      mover);
}

void read_trial(std::string_view trial, Transcript& transcript) {
  // The other games of the family have other rules, and may number their points differently.
  const std::string_view path = take_trial_line(trial);
  const std::string_view file = path.substr(path.find_last_of("=/\\") + 1);
  if (!letters_of(file).starts_with("ninemensmorris")) {
    refuse("of Ludii's games only Nine Men's Morris can be read, not " + quote(file));
  }
  transcript.add_tag("Variant", "Nine Men's Morris");
  const std::string_view name = file.substr(0, file.rfind(".lud"));
  if (letters_of(name) != "ninemensmorris") transcript.add_tag("Game", name);
  std::string options;
  std::string_view result;
  for (bool in_options = false; !trial.empty();) {
    transcript.next_line();
    const std::string_view line = take_trial_line(trial);
    constexpr std::string_view move = "Move=[Move:";
    if (line.starts_with(move)) {
      read_ludii_move(line.substr(move.size()), transcript);
    } else if (line == "winner=1" || line == "winner=2") {
      result = line.ends_with('1') ? "1-0" : "0-1";
    } else if (line.ends_with(" GAME OPTIONS")) {
      in_options = line.starts_with("START");
      transcript.add_tag("Rules", std::exchange(options, ""));
    } else if (in_options && !line.empty()) {
      options.append(line) += ' ';
    }
  }
  transcript.add_tag("Result", result);
}

}  // namespace

const RecordFormat ludii_records = {Format::ludii, begins_trial, trial_size, read_trial};

}  // namespace merels
