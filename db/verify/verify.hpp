// Checks a database against the rules, with no help from the solver. See docs/verification.md.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "db/table/folder.hpp"
#include "game/value.hpp"

namespace merels {

enum class VerifyStage : std::uint8_t { files, sample, every_position };

struct VerifyOptions {
  bool full = false;  // every position, after the sample
  int threads = 0;    // 0: default_threads()
  std::uint64_t seed = 1;
  std::uint64_t sample_size = 1'000'000;
  // Where a full check notes its progress, so that it can carry on; empty for nowhere.
  std::filesystem::path record_folder = {};
  // Never called from two threads at once.
  std::function<void(VerifyStage, double share_done)> on_progress = {};
};

// What one table says of a position: nothing if it is not won (in a table of losses: not lost),
// and otherwise its distance in plies, which is 0 in an outcome table.
using Verdict = std::optional<int>;

// A position whose moves contradict what is stored for it.
struct Mismatch {
  TableId table = {};  // an outcome table, unless only the distances differ
  Position position = {};
  Verdict stored = {};
  Verdict implied = {};

  bool operator==(const Mismatch&) const = default;
};

// What was found for one measure. The counts are of subspaces.
struct Coverage {
  Metric metric = Metric::outcome;
  std::size_t in_game = 0;
  std::size_t stored = 0;  // with both tables readable
  std::size_t sampled = 0;
  std::size_t fully_checked = 0;
  std::string digest = {};        // of the stored values; empty if there are none
  std::string known_digest = {};  // empty unless these rules have one and the measure is whole

  [[nodiscard]] bool whole() const { return stored == in_game; }
};

// What holds for the stored subspaces, given the rules and the file reader.
enum class ProofLevel : std::uint8_t {
  none,
  draws,       // each draw is a draw; a win is at worst a draw, and a loss at best one
  all_values,  // each outcome and each distance is right
};

struct VerifyReport {
  std::string version = {};  // of the verifier
  Rules rules = {};
  bool compact = false;                 // if so, `files` counts the tables within the one file
  Value start = {};                     // as stored
  std::vector<Coverage> coverage = {};  // by measure
  std::size_t files = 0;                // that were read to the end
  std::uint64_t sampled_positions = 0;
  std::size_t resumed_tables = 0;         // passed by an interrupted full check of the same values
  std::vector<TableId> missing = {};      // needed to make whole what has been begun
  std::vector<std::string> faults = {};   // each names a file or a digest
  std::vector<Mismatch> mismatches = {};  // the first few of each table
  ProofLevel proof = ProofLevel::none;

  [[nodiscard]] bool failed() const { return !faults.empty() || !mismatches.empty(); }
  [[nodiscard]] bool passed() const { return !failed() && missing.empty(); }
};

// Whatever is wrong with the tables is in the report. Throws Error if there are none.
VerifyReport verify(const Folder& folder, const VerifyOptions& options = {});

// "outcome", "dtc" or "dtw".
const char* metric_name(Metric metric);

}  // namespace merels
