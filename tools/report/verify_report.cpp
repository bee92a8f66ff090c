#include "tools/report/verify_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "game/notation/notation.hpp"
#include "system/io/json_values.hpp"
#include "system/io/output.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

using Lines = std::vector<std::string>;

constexpr std::size_t most_lines_of_a_kind = 10;

// What a table's marks stand for.
const char* mark_text(const TableId& table) {
  if (table.kind == TableKind::reachable) return "reachable";
  if (table.kind == TableKind::reachable_in_time) return "reachable in time";
  return table.mover == attacker ? "a win" : "a loss";
}

// For example "a win", "not reachable", "a loss with dtc 5"
std::string verdict_text(const TableId& table, Verdict verdict) {
  const char* outcome = mark_text(table);
  if (!verdict) return fmt::format("not {}", outcome);
  if (table.metric == Metric::outcome) return outcome;
  return fmt::format("{} with {} {}", outcome, metric_name(table.metric), *verdict);
}

std::string first_few(const Lines& lines, const char* kind) {
  std::string text;
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines_of_a_kind); ++i) {
    text += "merels: " + lines[i] + "\n";
  }
  if (lines.size() <= most_lines_of_a_kind) return text;
  return text + fmt::format("merels: and more {}: --json lists {}\n", kind, lines.size());
}

// Returns one command that makes all the missing tables. It asks for the most detailed metric and
// the most stones among them, and for reachable positions if any of those are missing.
std::string command_for_missing(const std::filesystem::path& folder, const VerifyReport& report) {
  const auto reach = [](const TableId& id) {
    return std::pair(!id.subspace.moving_phase(),
                     id.subspace.mover_board + id.subspace.other_board);
  };
  TableId furthest = report.missing.front();
  Metric detail = Metric::outcome;
  TableKind kind = TableKind::values;
  for (const TableId& id : report.missing) {
    kind = std::max(kind, id.kind);
    if (reach(id) > reach(furthest)) furthest = id;
    detail = std::max(detail, id.metric);
  }
  return solve_command(folder, report.rules, {furthest.subspace, attacker, detail, kind});
}

std::string values_name(const Coverage& coverage) {
  if (coverage.reachable) return "reachable positions";
  return coverage.metric == Metric::outcome ? "outcomes" : metric_name(coverage.metric);
}

// For example "outcomes in 546 subspaces, dtc in 49 subspaces"
std::string extent(const VerifyReport& report, std::size_t Coverage::*subspaces) {
  Lines parts;
  for (const Coverage& coverage : report.coverage) {
    if (coverage.*subspaces == 0) continue;
    parts.push_back(values_name(coverage) + " in " +
                    counted(coverage.*subspaces, "subspace", "subspaces"));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

// A full check unpacks a compact file unless it is damaged, and only that gives it a digest.
bool was_unpacked(const VerifyReport& report) { return !report.coverage.front().digest.empty(); }

bool has_reachable(const VerifyReport& report) { return report.coverage.back().reachable; }

Lines checked(const VerifyOptions& options, const VerifyReport& report) {
  Lines lines = {"whether any table is missing",
                 "the checksums, every block and the total counts of " +
                     counted(report.files, "file", "files")};
  if (report.compact) {
    lines = {(was_unpacked(report) ? "the checksums, every block and the total counts of "
                                   : "the checksums of ") +
             counted(report.files, "table", "tables")};
  }
  for (const Coverage& coverage : report.coverage) {
    if (coverage.known_digest.empty()) continue;
    lines.push_back("the digest of the " + values_name(coverage) + " against the known one");
  }
  if (const std::string where = extent(report, &Coverage::sampled);
      !where.empty() && report.sampled_positions > 0) {
    lines.push_back(fmt::format("{} positions (seed {}) against their moves: {}",
                                grouped(report.sampled_positions), options.seed, where));
  }
  if (const std::string where = extent(report, &Coverage::fully_checked); !where.empty()) {
    lines.push_back("every position against its moves, and every count: " + where);
  }
  if (report.resumed_tables > 0) {
    lines.push_back(counted(report.resumed_tables, "table", "tables") +
                    " of those in an earlier, interrupted run on the same values");
  }
  return lines;
}

Lines not_checked(const VerifyOptions& options, const VerifyReport& report) {
  Lines lines;
  if (report.compact && !was_unpacked(report)) {
    lines.emplace_back(options.full ? "values, counts and digests: the file is damaged"
                                    : "the other positions, counts and digests: --full does that");
  } else if (!options.full) {
    lines.emplace_back("the other positions, and counts by class and distance: --full does that");
    if (has_reachable(report)) {
      lines.emplace_back("how many reachable positions are won and lost: --full does that");
    }
  }
  for (const Coverage& coverage : report.coverage) {
    // A distance that was never solved leaves no gap in the check.
    if (coverage.metric != Metric::outcome && coverage.stored == 0 && report.faults.empty())
      continue;
    const std::string name = values_name(coverage);
    if (!coverage.whole()) {
      lines.push_back(fmt::format("{} in {} of {} subspaces: not stored{}", name,
                                  coverage.in_game - coverage.stored, coverage.in_game,
                                  report.faults.empty() ? "" : ", or unreadable"));
    }
    if (coverage.sampled < coverage.stored) {
      lines.push_back(fmt::format(
          "{} in {}: moves {} missing or unreadable tables", name,
          counted(coverage.stored - coverage.sampled, "stored subspace", "stored subspaces"),
          coverage.reachable ? "come from" : "lead into"));
    }
  }
  return lines;
}

Lines proved(const VerifyReport& report) {
  if (report.proof == ProofLevel::none) return {};
  Lines lines = {
      report.proof == ProofLevel::all_values
          ? "every stored outcome and distance"
          : "every stored draw; without dtc, a stored win or loss could still be a draw"};
  if (has_reachable(report)) lines.emplace_back("which positions play can reach");
  return lines;
}

std::string result_text(const VerifyReport& report) {
  if (report.failed()) return "FAILED";
  if (!report.passed()) {
    return "INCOMPLETE: " + counted(report.missing.size(), "table is", "tables are") + " missing";
  }
  return report.coverage.front().whole() ? "passed" : "passed, but the database is partial";
}

std::string labelled(std::string_view label, const Lines& lines) {
  std::string text;
  for (const std::string& line : lines)
    text += fmt::format("{:13}{}\n", text.empty() ? label : "", line);
  return text;
}

Json coverage_json(const Coverage& coverage) {
  const bool known = !coverage.known_digest.empty();
  return {{"digest", text_or_null(coverage.digest)},
          {"matches_known", known ? Json(coverage.digest == coverage.known_digest) : Json()},
          {"subspaces", coverage.in_game},
          {"stored", coverage.stored},
          {"sampled", coverage.sampled},
          {"fully_checked", coverage.fully_checked}};
}

Json mismatch_json(const Rules& rules, const Mismatch& mismatch) {
  return {{"file", file_name(mismatch.table)},
          {"position", fen(rules, mismatch.position)},
          {"stored", verdict_text(mismatch.table, mismatch.stored)},
          {"implied", verdict_text(mismatch.table, mismatch.implied)}};
}

}  // namespace

std::string problems_text(const std::filesystem::path& folder, const VerifyReport& report) {
  Lines mismatches;
  for (const Mismatch& mismatch : report.mismatches) {
    const char* moves =
        mismatch.table.kind == TableKind::values ? "its moves" : "the moves into it";
    mismatches.push_back(fmt::format("{}: '{}' is stored as {}, but {} imply that it is {}",
                                     (folder / file_name(mismatch.table)).string(),
                                     fen(report.rules, mismatch.position),
                                     verdict_text(mismatch.table, mismatch.stored), moves,
                                     verdict_text(mismatch.table, mismatch.implied)));
  }
  Lines missing;
  for (const TableId& id : report.missing) {
    missing.push_back((folder / file_name(id)).string() + " is missing");
  }
  std::string text = first_few(report.faults, "faults") + first_few(mismatches, "positions") +
                     first_few(missing, "missing tables");
  if (missing.empty()) return text;
  return text + "merels: make what is missing with: " + command_for_missing(folder, report) + "\n";
}

std::string report_text(const std::filesystem::path& folder, const VerifyOptions& options,
                        const VerifyReport& report) {
  Lines digests;
  for (const Coverage& coverage : report.coverage) {
    if (coverage.digest.empty()) continue;
    digests.push_back(coverage.digest + " " + coverage.measure());
  }
  return labelled("Rules:", {describe(report.rules)}) + labelled("Database:", {folder.string()}) +
         labelled("Digests:", digests) + labelled("Checked:", checked(options, report)) +
         labelled("Not checked:", not_checked(options, report)) +
         labelled("Result:", {result_text(report)}) + labelled("Proved:", proved(report)) +
         start_value_text(report.start) +
         (report.failed() ? " (as stored, and not to be trusted)\n" : "\n");
}

std::string report_json(const std::filesystem::path& folder, const VerifyOptions& options,
                        const VerifyReport& report) {
  Json metrics = Json::object();
  for (const Coverage& coverage : report.coverage) {
    metrics[coverage.measure()] = coverage_json(coverage);
  }
  Json mismatches = Json::array();
  for (const Mismatch& mismatch : report.mismatches) {
    mismatches.push_back(mismatch_json(report.rules, mismatch));
  }
  Lines missing;
  for (const TableId& id : report.missing) missing.push_back(file_name(id));
  constexpr std::array proofs = {"nothing", "draws", "all"};

  const Json json = {
      {"version", report.version},
      {"rules", describe(report.rules)},
      {"database", folder.string()},
      {"digest", text_or_null(report.coverage.front().digest)},
      {"ok", report.passed()},
      {"full", options.full},
      {"complete", report.coverage.front().whole() && report.missing.empty()},
      {"proved", proofs.at(static_cast<std::size_t>(report.proof))},
      {"start", {{"value", to_string(report.start.outcome)}, {"dtw", or_null(report.start.dtw)}}},
      {"files", report.files},
      {"seed", options.seed},
      {"sampled_positions", report.sampled_positions},
      {"resumed_tables", report.resumed_tables},
      {"measures", metrics},
      {"checked", checked(options, report)},
      {"not_checked", not_checked(options, report)},
      {"faults", report.faults},
      {"mismatches", mismatches},
      {"missing", missing}};
  return json_text(json, 2);
}

}  // namespace merels
