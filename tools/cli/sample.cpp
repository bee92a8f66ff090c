// The `sample` command: turns its options into a filter, and prints labelled positions as CSV.
#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "db/query/sample/self_play.hpp"
#include "db/query/sample/uniform.hpp"
#include "db/system/limits.hpp"
#include "db/system/parallel.hpp"
#include "game/notation/notation.hpp"
#include "game/text.hpp"
#include "tools/analysis/label_columns.hpp"
#include "tools/cli/location.hpp"
#include "tools/io/output.hpp"
#include "tools/io/progress.hpp"

namespace merels {
namespace {

// The more rows are labelled at once, the more of them share each block that is decoded, and
// the more memory they take: a million rows took 1.8 GB (docs/performance.md). Both sizes are
// estimates, and `rows_at_once` affects which rows a seed gives.
constexpr std::size_t rows_at_once = 1'000'000;
constexpr std::size_t games_at_once = 20'000;

// Whether a pattern such as "5-4-0-0" or "*-3-0-0" names the subspace.
bool names_subspace(std::string_view pattern, const Subspace& subspace) {
  const std::vector<std::string_view> parts = words(pattern, "-");
  const auto sound = [](std::string_view part) { return part == "*" || parse_integer(part); };
  if (parts.size() != 4 || !std::all_of(parts.begin(), parts.end(), sound)) {
    refuse("--subspace takes four counts, such as 5-4-0-0, with * for any; not " + quote(pattern));
  }
  const std::array counts = {subspace.mover_board, subspace.other_board, subspace.mover_hand,
                             subspace.other_hand};
  return std::equal(parts.begin(), parts.end(), counts.begin(), [](std::string_view part, int n) {
    return parse_integer(part).value_or(n) == n;
  });
}

std::set<Subspace> chosen_subspaces(const Rules& rules, const Arguments& arguments) {
  const std::vector<Subspace> all = subspaces(rules);
  const std::string patterns = arguments.text("--subspace").value_or("*-*-*-*");
  std::set<Subspace> chosen;
  for (const std::string_view pattern : words(patterns, ", ")) {
    const auto named = [&](const Subspace& subspace) { return names_subspace(pattern, subspace); };
    if (std::none_of(all.begin(), all.end(), named)) {
      refuse(fmt::format("the rules '{}' have no subspace {}", describe(rules), quote(pattern)));
    }
    std::copy_if(all.begin(), all.end(), std::inserter(chosen, chosen.end()), named);
  }
  if (const std::optional<int> phase = arguments.choice("--phase", {"placing", "moving"})) {
    std::erase_if(chosen, [&](const Subspace& one) { return one.moving_phase() != (phase == 1); });
  }
  return chosen;
}

Filter read_filter(const Rules& rules, const Arguments& arguments) {
  arguments.exclude("--dtc", {"--dtw"});
  Filter filter = {chosen_subspaces(rules, arguments)};
  if (const auto outcome = arguments.choice("--value", {"loss", "draw", "win"})) {
    filter.outcome = static_cast<Outcome>(*outcome);
  }
  if (const auto dtc = arguments.range("--dtc")) {
    filter.distance = {Metric::dtc, dtc->first, dtc->second};
  }
  if (const auto dtw = arguments.range("--dtw")) {
    if (rules.draw_after > 0) refuse("there is no dtw under --draw-after; use --dtc");
    filter.distance = {Metric::dtw, dtw->first, dtw->second};
  }
  return filter;
}

// Removes the subspaces that lack tables from the filter. Throws MissingTableError if none is left.
void leave_out_unsolved(const Database& database, Filter& filter) {
  const auto lacking = [&](const Subspace& subspace) {
    return table_lacking(database.store(), database.rules(), filter, subspace);
  };
  const std::set<Subspace> chosen = filter.subspaces;
  const std::size_t unsolved = std::erase_if(filter.subspaces, lacking);
  if (unsolved == 0) return;
  if (filter.subspaces.empty()) {
    throw MissingTableError(
        missing_from(database.store(), database.rules(), lacking(*chosen.begin()).value()));
  }
  tell(fmt::format("Note: {} of the {} subspaces lack tables, and are left out.\n", unsolved,
                   chosen.size()));
}

std::string point_list(Points points) {
  std::string list;
  for (const Point point : Each(points)) list += (list.empty() ? "" : " ") + point_name(point);
  return list;
}

// Prints the header and then rows, up to the number that was asked for.
class SamplePrinter {
 public:
  SamplePrinter(const Database& database, std::size_t count, CsvWriter csv)
      : database_(database), count_(count), csv_(csv) {}

  [[nodiscard]] std::size_t printed() const { return printed_; }
  [[nodiscard]] std::size_t wanted() const { return count_ - printed_; }

  void add(std::span<const Labelled> rows) {
    rows = rows.first(std::min(rows.size(), wanted()));
    if (rows.empty()) return;
    std::vector<std::string> lines(rows.size());
    parallel_for(rows.size(), 0, [&](std::size_t i, int /*thread*/) { lines[i] = line(rows[i]); });
    if (printed_ == 0) print_header();
    for (const std::string& text : lines) print(text);
    printed_ += rows.size();
    if (wanted() > 0) meter_.update(static_cast<double>(printed_) / static_cast<double>(count_));
  }

 private:
  void print_header() const {
    Cells header = {"position", "white", "black", "turn", "white_hand", "black_hand"};
    append(header, value_headings);
    append(header, label_headings);
    print(csv_.line(header));
  }

  [[nodiscard]] std::string line(const Labelled& row) const {
    const Position& position = row.position;
    if (row.value.outcome == Outcome::unknown) {
      throw MissingTableError(database_.missing_table(position));
    }
    Cells cells = {fen(database_.rules(), position),      point_list(position.stones[white]),
                   point_list(position.stones[black]),    lower_case(colour_name(position.turn)),
                   std::to_string(position.hands[white]), std::to_string(position.hands[black])};
    append(cells, value_cells(row.value));
    append(cells, label_cells(database_.rules(), row));
    return csv_.line(cells);
  }

  const Database& database_;
  std::size_t count_;
  CsvWriter csv_;
  std::size_t printed_ = 0;
  ProgressMeter meter_ = ProgressMeter("Sampling");
};

// Plays games in rounds. The first is small, so that a small sample is quick. Each later round is
// sized by the yield so far, plus a quarter, but is at most 8 times the games already played.
void print_from_play(SelfPlay& self_play, SamplePrinter& printer) {
  constexpr std::size_t usual_plies = 60;  // an estimate of the length of a game
  std::size_t played = 0;
  for (std::size_t games = printer.wanted() / usual_plies + 1; printer.wanted() > 0;) {
    games = std::min(games, games_at_once);
    printer.add(self_play.play_games(games));
    played += games;
    if (printer.printed() == 0 && played >= games_at_once) {
      refuse(fmt::format("no such position arose in {} games; try --from uniform", played));
    }
    games = printer.wanted() * played / (printer.printed() + 1) * 5 / 4 + 1;
    games = std::min(games, 8 * played);
  }
}

int run_sample(const Arguments& arguments) {
  const int count = arguments.number("--count", 1, INT_MAX).value_or(1000);
  const int seed = arguments.number("--seed", 0, INT_MAX).value_or(1);
  const bool from_play = arguments.choice("--from", {"uniform", "play"}) == 1;
  const std::optional<int> careless = arguments.number("--careless", 0, 100);
  if (careless && !from_play) refuse("--careless needs --from play");
  // A row takes about 700 bytes, and the cache takes a quarter of the address space.
  require_address_space((32 << 20) + 1200 * std::min<std::size_t>(count, rows_at_once),
                        "this sample");
  const Database database = open_database(arguments, label_cache_bytes);
  require_tables(database);
  Filter filter = read_filter(database.rules(), arguments);
  leave_out_unsolved(database, filter);
  UniformSampler uniform(database, filter, seed);
  if (uniform.matches() == 0) refuse("no position of this game meets all these conditions");

  SamplePrinter printer(database, count, CsvWriter(arguments));
  if (from_play) {
    SelfPlay self_play(database, filter, seed, careless.value_or(10));
    print_from_play(self_play, printer);
  }
  while (printer.wanted() > 0) {
    printer.add(label(database, uniform.next(std::min(printer.wanted(), rows_at_once))));
  }
  return 0;
}

}  // namespace

Command sample_subcommand() {
  return {"sample",
          "Print random positions with their exact values, as CSV",
          {{"--count", "N", "How many (default: 1000)"},
           {"--seed", "N", "The same seed gives the same rows (default: 1)"},
           {"--from", "uniform|play", "All positions alike (default), or those of games"},
           {"--careless", "PERCENT", "In play, how often any move will do (default: 10)"},
           {"--subspace", "LIST", "Stones on the board and in hand, mover first: 5-4-0-0,*-3-0-0"},
           {"--phase", "placing|moving", "Only positions with, or without, stones in hand"},
           {"--value", "win|draw|loss", "Only this value, for the side to move"},
           {"--dtc", "RANGE", "Only these plies to the next capture, such as 7, 5-20 or 100-"},
           {"--dtw", "RANGE", "Only these plies to the end"},
           spreadsheet_option()},
          {"merels sample --count 100000 --seed 7 > train.csv",
           "merels sample --from play --careless 20 --phase moving",
           "merels sample --subspace '*-3-0-0' --value win --dtc 20-"},
          run_sample};
}

}  // namespace merels
