#include "tools/report/advice.hpp"

#include <algorithm>

#include "db/query/location.hpp"
#include "study/search/coverage.hpp"
#include "system/directory.hpp"
#include "system/environment.hpp"
#include "system/io/user.hpp"
#include "system/output_file.hpp"
#include "tools/report/solve_advice.hpp"

namespace merels {
namespace {

const char* remedy_text(Remedy remedy) {
  switch (remedy) {
    case Remedy::raise_memory_limit:
      return "; allow more with --memory";
    case Remedy::use_dtc:
      return "; use --distance capture";
    case Remedy::use_folder:
      return "; name a folder of tables with --db";
    case Remedy::name_path:
      return " with --db";
    case Remedy::pack_later:
      return " with --db; 'merels pack' then makes a compact file from it";
    case Remedy::verify_database:
      return "; run merels verify";
    case Remedy::read_as_record:
      return "; 'merels analyse' reads records";
    case Remedy::name_format:
      return "; name its format with --format";
    case Remedy::name_limit:
      return "; state it in plies, as in [DrawAfter \"100\"]";
    case Remedy::name_rules:
      return "; give them with --rules";
    case Remedy::none:
      break;
  }
  return "";
}

bool is_folder(StoreKind kind) {
  return kind == StoreKind::empty_folder || kind == StoreKind::folder;
}

bool only_in_folder(const TableId& id) {
  return id.metric == Metric::dtw || id.kind != TableKind::values;
}

// A short ending of letters, such as ".mrlz" or the slip ".mlrz", suggests that a file was meant.
bool names_absent_file(const std::filesystem::path& path) {
  const std::string ending = ending_of(path);
  const auto is_letter = [](char c) { return c >= 'a' && c <= 'z'; };
  return ending.size() >= 2 && ending.size() <= 5 &&
         std::all_of(ending.begin() + 1, ending.end(), is_letter) &&
         path_kind(path) == PathKind::absent;
}

bool is_in_data_folder(const std::filesystem::path& folder) {
  try {
    return folder.parent_path() == data_folder();
  } catch (const Error&) {
    return false;  // The user has no data folder.
  }
}

// A path without tables is often a slip, and a solve would fill it with gigabytes.
std::string doubt_about(const std::filesystem::path& path) {
  if (is_in_data_folder(path)) return "";
  std::error_code absent;
  const bool empty = list_folder(path, absent).empty();
  if (absent) return "; there is no such folder, so check the name";
  return empty ? "" : "; it holds other files, so check the name";
}

}  // namespace

std::string rules_argument(const Rules& rules) {
  return rules == Rules() ? "" : " --rules " + describe(rules);
}

std::string solve_command(const std::filesystem::path& folder, const Rules& rules,
                          const TableId& id) {
  const bool is_default = !named_path({}) && is_in_data_folder(folder);
  std::string command = "merels solve" +
                        (is_default ? "" : " --db " + shell_word(folder.string())) +
                        rules_argument(rules);
  if (id.metric == Metric::dtw) command += " --distance end";
  if (id.kind != TableKind::values) command += " --reachable";
  const std::optional<int> total = max_total_for(id);
  return total ? command + " --max-total " + std::to_string(*total) : command;
}

std::optional<int> max_total_for(const TableId& id) {
  if (id.kind != TableKind::values || !id.subspace.moving_phase()) return std::nullopt;
  return least_max_total(id.subspace);
}

bool can_be_solved(const MissingTable& table) {
  return is_folder(table.kind) && !names_absent_file(table.path);
}

std::string command_for(const MissingTable& table) {
  if (is_folder(table.kind)) return solve_command(table.path, table.rules, table.id);
  const std::string game = rules_argument(table.rules);
  if (only_in_folder(table.id)) {
    return "merels solve" + game + (table.id.metric == Metric::dtw ? " --distance end" : "") +
           (table.id.kind != TableKind::values ? " --reachable" : "");
  }
  // The new compact file replaces the old one, so it must keep the distances that the old one has.
  const bool distances =
      table.id.metric != Metric::outcome || table.kind == StoreKind::compact_with_distances;
  return "merels solve" + game + " && merels pack" + game + " --to " +
         shell_word(table.path.string()) + (distances ? " --with-distance" : "");
}

std::string with_advice(const MissingTable& table) {
  if (table.kind == StoreKind::empty_folder) {
    const std::optional<SolveOptions> options = solve_for(table);
    if (!options) {
      return missing_message(table) +
             "; there is no such file, so check the name; 'merels pack' makes compact files";
    }
    return "the game is not solved yet, and " + cost_text(*options) + "; " +
           missing_message(table) + doubt_about(table.path) +
           "; make them with: " + command_for(table);
  }
  const bool lacks_outcomes =
      table.id.kind == TableKind::values && table.id.metric == Metric::outcome;
  if (const auto options = lacks_outcomes ? solve_for(table) : std::nullopt) {
    return "this part of the game is not solved yet, and " + cost_text(*options) + "; " +
           missing_message(table) + "; make it with: " + command_for(table);
  }
  if (is_folder(table.kind) || !only_in_folder(table.id)) {
    return missing_message(table) + "; make it with: " + command_for(table);
  }
  return missing_message(table) + "; only a folder holds " +
         (table.id.kind == TableKind::values ? "dtw" : "those") +
         ", so use the one made by: " + command_for(table);
}

std::string with_advice(const Error& error) {
  if (const auto* partial = dynamic_cast<const PartialCoverageError*>(&error)) {
    return std::to_string(partial->coverage().left_out) + " of the " +
           std::to_string(partial->coverage().chosen) +
           " subspaces lack tables (--partial leaves them out): " + with_advice(partial->table());
  }
  if (const auto* missing = dynamic_cast<const MissingTableError*>(&error)) {
    return with_advice(missing->table());
  }
  if (dynamic_cast<const WouldLoseFile*>(&error) != nullptr) {
    return std::string(error.what()) + "; name another file, or add --force";
  }
  return std::string(error.what()) + remedy_text(error.remedy());
}

void require_tables(const Database& database) {
  if (!database.store().tables().empty()) return;
  const TableId start = {subspace_of(start_position(database.rules()))};
  throw MissingTableError(missing_from(database.store(), database.rules(), start));
}

}  // namespace merels
