#include "tools/report/stats_report.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "game/notation/notation.hpp"
#include "system/io/json_values.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "system/io/user.hpp"
#include "system/text.hpp"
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
  print("\n" + wrapped(fmt::format("{} {}positions, {}.", grouped(total),
                                   statistics.only_reachable ? "reachable " : "", counting),
                       columns));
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

// Selects the dtc or the dtw part of a Tally.
using Distance = std::optional<DistanceTally> Tally::*;

std::string longest_cell(const DistanceHistogram& histogram) {
  return histogram.longest ? std::to_string(histogram.longest->plies) : "";
}

void print_columns(std::string_view name, std::initializer_list<std::string> cells) {
  std::string row = fmt::format("{:<12}", name);
  for (const std::string& cell : cells) row += fmt::format(" {:>19}", cell);
  print(row + "\n");
}

void print_counts(std::string_view name, const Tally& tally) {
  print_columns(name, {grouped(tally.wins), grouped(tally.draws), grouped(tally.losses)});
}

void print_longest(const Rules& rules, std::string_view name, const DistanceHistogram& histogram) {
  if (!histogram.longest) return;
  print(fmt::format("{:<12} {:>5}  {}\n", name, histogram.longest->plies,
                    fen(rules, histogram.longest->example)));
}

void print_distances(const Statistics& statistics, Distance distance, std::string_view what) {
  print(fmt::format("\nLongest wins, in plies {}\nSubspace     Plies  Example\n", what));
  for (const auto& [subspace, tally] : statistics.solved) {
    if (const auto& part = tally.*distance)
      print_longest(statistics.rules, to_string(subspace), part->wins);
  }
  const std::optional<DistanceTally>& total = statistics.total.*distance;
  if (!total) return;
  print_longest(statistics.rules, "Longest win", total->wins);
  print_longest(statistics.rules, "Longest loss", total->losses);

  print(fmt::format("\nHistogram of plies {}\n", what));
  print_columns("Plies", {"Wins", "Losses"});
  for (std::size_t plies = 0; plies < total->size(); ++plies) {
    print_columns(std::to_string(plies),
                  {grouped(total->wins.at(plies)), grouped(total->losses.at(plies))});
  }
}

Json longest_json(const Rules& rules, const DistanceHistogram& histogram) {
  if (!histogram.longest) return nullptr;
  return {{"plies", histogram.longest->plies},
          {"position", fen(rules, histogram.longest->example)}};
}

Json distances_json(const Rules& rules, const std::optional<DistanceTally>& tally) {
  if (!tally) return nullptr;
  return {{"longest_win", longest_json(rules, tally->wins)},
          {"longest_loss", longest_json(rules, tally->losses)},
          {"total_plies", tally->total_plies()},
          {"histogram", {{"wins", tally->wins.counts}, {"losses", tally->losses.counts}}}};
}

void add_tally(Json& object, const Rules& rules, const Tally& tally) {
  object["wins"] = tally.wins;
  object["draws"] = tally.draws;
  object["losses"] = tally.losses;
  object["dtc"] = distances_json(rules, tally.dtc);
  object["dtw"] = distances_json(rules, tally.dtw);
}

std::string partial_note(std::string_view distance, const DistanceCoverage& coverage) {
  return fmt::format("{} is stored for only {} of {} subspaces, so no total is given for it.",
                     distance, coverage.present, coverage.present + coverage.missing);
}

// A few sentences on what is counted and how, followed by incompleteness_notes().
std::vector<std::string> counting_notes(const Statistics& statistics) {
  std::vector<std::string> notes = {
      statistics.by_classes
          ? fmt::format("Positions that are equal under the {} symmetries count once.",
                        statistics.rules.board().symmetry_count())
          : "Every arrangement of the stones counts, symmetric ones too.",
      statistics.only_reachable
          ? "Positions count only if play can reach them with either colour to move, and once for "
            "both."
          : "Positions count whether or not play can reach them, and once for both colours.",
      "Values are for the side to move. A subspace is named by the stones of the mover and of the "
      "other side on the board, then by those in their hands."};
  if (statistics.dtc.present > 0 || statistics.dtw.present > 0) {
    notes.emplace_back(
        "Distances are in plies, the winner hurrying and the loser delaying. A move with its "
        "captures is one ply, and a side with no move has lost in 0.");
  }
  if (statistics.dtc.present > 0) {
    notes.emplace_back(
        "dtc runs up to and including the next capture or placement, or to the end if that comes "
        "first. It is counted only where the mover may slide.");
  }
  if (statistics.dtw.present > 0) notes.emplace_back("dtw runs to the end of the game.");
  for (std::string& note : incompleteness_notes(statistics)) notes.push_back(std::move(note));
  return notes;
}

}  // namespace

void print_stats_csv(const Statistics& statistics, const CsvWriter& csv) {
  Cells header = {"mover_board", "other_board", "mover_hand", "other_hand",
                  "wins",        "draws",       "losses"};
  if (statistics.dtw.present > 0)
    header.insert(header.end(), {"longest_win", "longest_loss", "total_plies"});
  print(csv.line(header));
  for (const auto& [subspace, tally] : statistics.solved) {
    using std::to_string;
    Cells row = {to_string(subspace.mover_board), to_string(subspace.other_board),
                 to_string(subspace.mover_hand),  to_string(subspace.other_hand),
                 to_string(tally.wins),           to_string(tally.draws),
                 to_string(tally.losses)};
    if (tally.dtw) {
      row.insert(row.end(), {longest_cell(tally.dtw->wins), longest_cell(tally.dtw->losses),
                             to_string(tally.dtw->total_plies())});
    }
    row.resize(header.size());
    print(csv.line(row));
  }
}

void print_histograms_csv(const Statistics& statistics) {
  print("mover_board,other_board,mover_hand,other_hand,distance,plies,wins,losses\n");
  for (const auto& [subspace, tally] : statistics.solved) {
    for (const auto& [name, distances] :
         {std::pair("dtc", &tally.dtc), std::pair("dtw", &tally.dtw)}) {
      for (std::size_t plies = 0; *distances && plies < (*distances)->size(); ++plies) {
        const std::uint64_t wins = (*distances)->wins.at(plies);
        const std::uint64_t losses = (*distances)->losses.at(plies);
        if (wins + losses == 0) continue;
        print(fmt::format("{},{},{},{},{},{},{},{}\n", subspace.mover_board, subspace.other_board,
                          subspace.mover_hand, subspace.other_hand, name, plies, wins, losses));
      }
    }
  }
}

void print_stats_in_full(const Store& store, const Statistics& statistics) {
  print(fmt::format("Database: {}\nRules:    {}\n\n", store.path().string(),
                    describe(statistics.rules)));
  print_columns("Subspace", {"Wins", "Draws", "Losses"});
  for (const auto& [subspace, tally] : statistics.solved) print_counts(to_string(subspace), tally);
  print_counts("Total", statistics.total);
  if (statistics.dtc.present > 0)
    print_distances(statistics, &Tally::dtc, "to the next capture (dtc)");
  if (statistics.dtw.present > 0)
    print_distances(statistics, &Tally::dtw, "to the end of the game (dtw)");
  print("\nHow this counts\n");
  const Screen screen = output_screen();
  const std::size_t columns = screen.is_terminal ? screen.columns : SIZE_MAX;
  for (const std::string& note : counting_notes(statistics)) print(wrapped(note, columns, "- "));
}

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

std::string statistics_json(const Statistics& statistics) {
  Json object = {{"rules", describe(statistics.rules)},
                 {"counts", statistics.by_classes ? "classes" : "positions"},
                 {"reachable_only", statistics.only_reachable},
                 {"notes", counting_notes(statistics)},
                 {"subspaces_missing", statistics.unsolved}};
  add_tally(object["total"], statistics.rules, statistics.total);
  object["subspaces"] = Json::array();
  for (const auto& [subspace, tally] : statistics.solved) {
    Json row = {{"mover_board", subspace.mover_board},
                {"other_board", subspace.other_board},
                {"mover_hand", subspace.mover_hand},
                {"other_hand", subspace.other_hand}};
    add_tally(row, statistics.rules, tally);
    object["subspaces"].push_back(row);
  }
  return json_text(object);
}

std::vector<std::string> incompleteness_notes(const Statistics& statistics) {
  std::vector<std::string> notes;
  if (statistics.unsolved > 0) {
    notes.push_back(fmt::format(
        "{} of the game's {} subspaces are not solved, and are left out of every total.",
        statistics.unsolved, statistics.unsolved + statistics.solved.size()));
  }
  if (statistics.dtc.partial()) notes.push_back(partial_note("dtc", statistics.dtc));
  if (statistics.dtw.partial()) notes.push_back(partial_note("dtw", statistics.dtw));
  return notes;
}

}  // namespace merels
