// Checks a database against the rules. docs/verification.md says what that proves.
//
// There are three stages: every file is read (file_check.hpp), a sample of positions is checked
// against its moves (move_check.hpp, reachable_sample.hpp), and on request every position is
// (full_check.hpp).
//
// The verifier repeats work that the solver also does, such as generating moves and counting
// positions. That is on purpose: a bug in code that they shared would pass its own check.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "db/table/folder.hpp"
#include "game/value.hpp"

namespace merels {

enum class VerifyStage : std::uint8_t { files, sample, every_position, unpacking };

struct VerifyOptions {
  bool full = false;  // whether to check every position after the sample
  int threads = 0;    // 0: default_threads()
  std::uint64_t seed = 1;
  std::uint64_t sample_size = 1'000'000;  // at most; see sample_size_for()
  // Where a full check saves its progress, so that it can resume. If empty, nothing is saved.
  std::filesystem::path checkpoint_folder = {};
  // It is never called from two threads at once.
  std::function<void(VerifyStage, double share_done)> on_progress = {};
};

// What one table says of a position: nothing if it is not won (in a table of losses: not lost),
// and otherwise its distance in plies, which is 0 in an outcome table. A table of reachable
// positions has 0 for those that it marks.
using Verdict = std::optional<int>;

// A position whose moves contradict what is stored for it.
struct Mismatch {
  TableId table = {};  // a table of bits, unless only the distances differ
  Position position = {};
  Verdict stored = {};
  Verdict implied = {};

  bool operator==(const Mismatch&) const = default;
};

// How much of the game is stored and was checked, for one *measure*: a metric, or the marks of
// reachable positions. The counts are of subspaces.
struct Coverage {
  Metric metric = Metric::outcome;
  bool reachable = false;
  std::size_t in_game = 0;
  std::size_t stored = 0;  // with both tables readable
  std::size_t sampled = 0;
  std::size_t fully_checked = 0;
  std::string digest = {};        // of the stored values; empty if there are none
  std::string known_digest = {};  // empty unless these rules have one and the metric is whole

  [[nodiscard]] bool whole() const { return stored == in_game; }

  // Returns the name of the metric, or "reachable".
  [[nodiscard]] const char* measure() const;
};

// What a verification has proved about the stored subspaces, if the rules and the reader are right.
enum class ProofLevel : std::uint8_t {
  none,
  draws,       // each stored draw is right, but a stored win or loss could still be a draw
  all_values,  // each outcome and each distance is right
};

// Everything that a verification found.
struct VerifyReport {
  std::string version = {};  // of the verifier
  Rules rules = {};
  bool compact = false;                 // if so, `files` counts the tables within the one file
  Value start = {};                     // as stored
  std::vector<Coverage> coverage = {};  // by metric, and then any reachable positions
  std::size_t files = 0;                // that were read to the end
  std::uint64_t sampled_positions = 0;
  std::size_t resumed_tables = 0;         // passed by an interrupted full check of the same values
  std::vector<TableId> missing = {};      // that a finished solve would have written
  std::vector<std::string> faults = {};   // each names a file or a digest
  std::vector<Mismatch> mismatches = {};  // the first few of each table
  ProofLevel proof = ProofLevel::none;

  [[nodiscard]] bool failed() const { return !faults.empty() || !mismatches.empty(); }
  [[nodiscard]] bool passed() const { return !failed() && missing.empty(); }
};

// Reports whatever is wrong with the tables. Throws Error if the folder has no tables.
VerifyReport verify(const Folder& folder, const VerifyOptions& options = {});

// Returns "outcome", "dtc" or "dtw".
const char* metric_name(Metric metric);

namespace verification {

// Where the tables come from: a folder, or a compact file that has been unpacked.
struct TableSource {
  std::filesystem::path path = {};  // to use in messages
  Rules rules = {};
  std::set<TableId> tables = {};  // of every kind
  // Opens one of `tables`, in the coding of a table file. Several threads may call it at once.
  std::function<Table(const TableId&)> open = {};
  bool compact = false;
  // The tables that were made from their moves, and so cannot contradict them. Each has a message
  // if its summary is wrong, and otherwise an empty string.
  std::map<TableId, std::string> recomputed = {};
};

// Throws Error if the folder has no tables. The folder must outlive the result.
TableSource tables_in(const Folder& folder);

VerifyReport verify_tables(const TableSource& source, const VerifyOptions& options);

// Returns the size of the sample for tables with this many slots in all. It grows with the slots,
// so that a small game is checked quickly, but never exceeds `options.sample_size`.
std::uint64_t sample_size_for(const VerifyOptions& options, Slot slots);

}  // namespace verification
}  // namespace merels
