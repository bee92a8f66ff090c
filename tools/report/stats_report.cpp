#include "tools/report/stats_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

#include "game/notation/notation.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "system/io/user.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/probe/move_list.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

// "  win     1,234   50.0%  ##########", with a bar that would reach the edge at 100%.
StyledLine share_line(Outcome outcome, std::uint64_t count, std::uint64_t total,
                      std::size_t columns) {
  const double share = static_cast<double>(count) / static_cast<double>(total);
  const std::string figures = fmt::format("  {:<4}  {:>{}}  {:5.1f}%  ", to_string(outcome),
                                          grouped(count), grouped(total).size(), 100 * share);
  const std::size_t room = columns > figures.size() ? columns - figures.size() - 1 : 0;
  const std::string bar(std::lround(share * static_cast<double>(room)), '#');
  return {{figures}, {bar, outcome_style(outcome)}};
}

void print_shares(const Statistics& statistics, std::size_t columns) {
  const Tally& tally = statistics.total;
  const std::uint64_t total = tally.wins + tally.draws + tally.losses;
  if (total == 0) return;
  const char* const counting = statistics.by_classes
                                   ? "counting symmetric ones once"
                                   : "counting symmetric ones too (--classes does not)";
  print("\n" + wrapped(fmt::format("{} positions, {}.", grouped(total), counting), columns));
  print("For the side to move:\n");
  print_styled({share_line(Outcome::win, tally.wins, total, columns),
                share_line(Outcome::draw, tally.draws, total, columns),
                share_line(Outcome::loss, tally.losses, total, columns)});
}

void print_longest_win(const Rules& rules, const std::optional<DistanceTally>& tally,
                       std::string_view goal, const std::string& database_options) {
  if (!tally || !tally->wins.longest) return;
  const Longest& longest = *tally->wins.longest;
  print(fmt::format("\nThe longest win takes {} {}. To see it:\n  merels probe {} --line{}\n",
                    plies_text(longest.plies), goal, shell_word(fen(rules, longest.example)),
                    database_options));
}

}  // namespace

void print_stats_summary(const Database& database, const Statistics& statistics,
                         const std::string& database_options) {
  const Rules& rules = database.rules();
  const std::size_t columns = output_screen().columns;
  const Position start = start_position(rules);
  print(fmt::format("Database: {}\nRules:    {}\nSolved:   {} of {} subspaces\nStart:    {}\n",
                    database.store().path().string(), describe(rules),
                    grouped(statistics.solved.size()),
                    grouped(statistics.solved.size() + statistics.unsolved),
                    value_text(start, database.try_value(start))));
  print_shares(statistics, columns);
  if (statistics.total.dtw) {
    print_longest_win(rules, statistics.total.dtw, "to the end of the game", database_options);
  } else {
    print_longest_win(rules, statistics.total.dtc, "to the next capture", database_options);
  }
  print("\n" +
        wrapped("Add --all for every subspace, the histograms, and how positions are counted.",
                columns));
}

}  // namespace merels
