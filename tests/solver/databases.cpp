#include "tests/solver/databases.hpp"

#include <set>

#include "db/query/database.hpp"
#include "tests/solver/reference/reference.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

constexpr int unmarked = -1;

// For each slot: its distance if the table has those, else 0, or `unmarked`.
std::vector<std::int16_t> read_slots(const Folder& folder, const TableId& id) {
  const Table outcomes = folder.open({id.subspace, id.mover});
  const Table table = folder.open(id);
  BlockDecoder decoder;
  std::vector<std::int16_t> slots;
  for (std::size_t block = 0; block < outcomes.block_count(); ++block) {
    for (const std::uint8_t byte : outcomes.read_bits(block, decoder)) {
      for (int bit = 0; bit < 8; ++bit) slots.push_back((byte >> bit & 1) != 0 ? 0 : unmarked);
    }
  }
  auto slot = slots.begin();
  for (std::size_t block = 0; id.metric != Metric::outcome && block < table.block_count();
       ++block) {
    const Bytes bits = outcomes.read_bits(outcome_block_of(block), decoder);
    for (const int distance : table.read_distances(block, marks_of(block, bits), decoder)) {
      while (*slot == unmarked) ++slot;
      *slot++ = static_cast<std::int16_t>(distance);
    }
  }
  return slots;
}

int distance_in(const TableId& id, const Value& value) {
  if (value.outcome != (id.mover == attacker ? Outcome::win : Outcome::loss)) return unmarked;
  if (id.metric == Metric::outcome) return 0;
  return (id.metric == Metric::dtc ? value.dtc : value.dtw).value_or(unmarked);
}

void check_table(const Folder& folder, const TableId& id, ReferenceSolver& reference) {
  INFO(file_name(id));
  const Index index = index_of(folder.rules().value_or(Rules()).board(), id);
  const std::vector<std::int16_t> slots = read_slots(folder, id);
  std::vector<Count> counts(id.metric == Metric::outcome ? 1 : 0);
  std::size_t wrong = 0;
  const Subspace& subspace = id.subspace;
  reference.for_each({subspace.mover_board, subspace.other_board},
                     {subspace.mover_hand, subspace.other_hand},
                     [&](const Position& position, const Value& value, int images) {
                       const int distance = distance_in(id, value);
                       const int stored = id.stores_values() ? distance : std::min(distance, 0);
                       if (slots[index.slot(stones_by_role(position, id.mover))] != stored) ++wrong;
                       if (distance == unmarked) return;
                       counts.resize(std::max<std::size_t>(counts.size(), distance + 1));
                       counts[distance] += {static_cast<std::uint64_t>(images), 1};
                     });
  CHECK(wrong == 0);

  const Summary summary = folder.open(id).header().summary;
  CHECK(summary.counts == counts);
  if (id.metric != Metric::outcome && !counts.empty()) {
    CHECK(distance_in(id, reference.value(id.position(summary.example))) + 1 ==
          static_cast<int>(counts.size()));
  }
}

}  // namespace

std::map<std::string, std::string> files_in(const std::filesystem::path& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    files[entry.path().lexically_relative(folder)] = entry.is_directory() ? "" : read_file(entry);
  }
  return files;
}

Estimate estimate_of(const SolveOptions& options) {
  Estimate estimate;
  const auto note_and_stop = [&](const Estimate& made) {
    estimate = made;
    throw Stop();
  };
  CHECK_THROWS_AS(solve(options, {note_and_stop}), Stop);
  return estimate;
}

void check_against_reference(const std::filesystem::path& path) {
  const Folder folder(path);
  REQUIRE_FALSE(folder.tables().empty());
  ReferenceSolver reference(folder.rules().value_or(Rules()));
  for (const TableId& id : folder.tables()) check_table(folder, id, reference);
}

void solve_and_check(const Rules& rules) {
  INFO(describe(rules));
  const TempFolder folder;
  solve({folder.path(), rules, most_detail(rules)});
  const std::vector<TableId> wanted = all_tables(rules, most_detail(rules));
  CHECK((Folder(folder.path()).tables() == std::set(wanted.begin(), wanted.end())));
  check_against_reference(folder.path());
}

std::string start_value(const std::filesystem::path& path) {
  const Database database((Folder(path)));
  const Value value = database.value(start_position(database.rules()));
  if (value.outcome == Outcome::draw) return "D";
  return (value.outcome == Outcome::win ? "W" : "L") + std::to_string(value.dtw.value_or(-1));
}

}  // namespace merels
