#include "db/compact/compact_store.hpp"

#include <algorithm>

#include "db/compact/search_depth.hpp"
#include "db/table/folder.hpp"
#include "system/not_ready.hpp"

namespace merels::compact {
namespace {

// Orders the moves of a search so that it tends to end early: captures first, then moves that block
// a mill, then those that land next to empty points. The numbers only set that order.
int move_priority(const Board& board, const Position& position, const Move& move) {
  if (move.taken != 0) return 100;
  const Points others = position.stones[opponent(position.turn)];
  const Points room = board.neighbours_of(move.to) & ~position.occupied();
  return 10 * board.mills_through(others | only(move.to), move.to) + count(room);
}

// The cache trades memory against decoding patches again. Its default size and the size of a large
// decoded patch are both estimates.
constexpr std::size_t default_patch_cache = 16 << 20;
constexpr std::size_t large_patch = 8192;

}  // namespace

CompactStore::CompactStore(CompactFile file, std::size_t cache_bytes)
    : file_(std::move(file)),
      cache_(
          cache_bytes != default_cache_bytes ? cache_bytes : default_patch_cache,
          [](const DecodedPatch& patch) {
            constexpr std::size_t bookkeeping = 128;
            return sizeof patch + patch.plies.size() * sizeof(std::uint16_t) + bookkeeping;
          },
          large_patch) {
  for (const Entry& entry : file_.entries()) {
    ids_.insert(entry.id);
    states_[entry.id.number()].depth = entry.stored ? 0 : absent;
  }
  find_depths();
}

// Works out how deep a search each table needs, and refuses a file with a table that no search of
// the allowed depth can answer.
void CompactStore::find_depths() {
  Depths depths;
  for (const Entry& entry : file_.entries()) {
    if (entry.stored && entry.id.metric == Metric::outcome) depths[entry.id] = 0;
  }
  for (int round = 1; round <= deepest_search; ++round) {
    for (const TableId& id : ids_) {
      if (id.metric != Metric::outcome || depths.contains(id)) continue;
      if (depth_if_left_out(file_.rules(), depths, id) != round) continue;
      depths[id] = states_.at(id.number()).depth = round;
    }
  }
  for (const TableId& id : ids_) {
    const bool readable =
        id.metric == Metric::outcome
            ? depth(id) != absent
            : !id.stores_values() || (depth(id) == 0 && depth({id.subspace, defender}) == 0);
    if (!readable) damaged(file_.source(), "is damaged: it cannot give " + file_name(id));
  }
}

Summary CompactStore::summary(const TableId& id) const { return file_.open(id).header().summary; }

Outcome CompactStore::outcome(const Position& position) const {
  const Subspace subspace = subspace_of(position);
  const int for_win = depth({subspace, attacker});
  const int for_loss = depth({subspace, defender});
  if (for_win == absent || for_loss == absent) return Outcome::unknown;
  // Try the shallower search first, since its answer may make the other unnecessary.
  const Role first = for_win < for_loss ? attacker : defender;
  Attempts attempts;
  for (const Role mover : {first, opponent(first)}) {
    bool decided = false;
    attempts.run([&] { decided = marked(position, mover); });
    if (decided) return mover == attacker ? Outcome::win : Outcome::loss;
  }
  attempts.require_complete();
  return Outcome::draw;
}

std::optional<bool> CompactStore::marks(const Position& position, Role mover) const {
  if (depth({subspace_of(position), mover}) == absent) return std::nullopt;
  return marked(position, mover);
}

std::optional<int> CompactStore::loss_distance(const Position& position, Metric metric) const {
  const TableId id = {subspace_of(position), defender, metric};
  if (depth(id) == absent) return std::nullopt;
  const PatchCell cell = table(id).patches().cell_of(stones_by_role(position, defender));
  const std::shared_ptr<const DecodedPatch> patch = decoded(id, cell.patch);
  std::size_t rank =
      std::popcount(patch->marks[cell.row] & ((std::uint64_t{1} << cell.column) - 1));
  for (int row = 0; row < cell.row; ++row) rank += std::popcount(patch->marks[row]);
  return patch->plies.at(rank);
}

// Positions in one patch come together. If their values are found by search, they still share much.
std::vector<int> CompactStore::read(const TableId& id, std::span<const Stones> stones,
                                    Loop loop) const {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> order(stones.size());
  const Patches& patches = patches_.of(id);
  for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = {patches.cell_of(stones[i]).patch, i};
  std::sort(order.begin(), order.end());

  std::vector<int> found(stones.size(), unmarked);
  Attempts attempts;
  loop.in_ranges(order.size(), 8, [&](std::size_t first, std::size_t end) {
    for (const auto& entry : std::span(order).subspan(first, end - first)) {
      attempts.run([&] {
        const Position position = id.position(stones[entry.second]);
        if (!marked(position, id.mover)) return;
        found[entry.second] =
            id.metric == Metric::outcome ? 0 : loss_distance(position, id.metric).value();
      });
    }
  });
  attempts.require_complete();
  return found;
}

const CompactTable& CompactStore::table(const TableId& id) const {
  TableState& state = states_.at(id.number());
  if (const CompactTable* const opened = state.opened.load(std::memory_order_acquire))
    return *opened;
  const std::lock_guard lock(opening_);
  if (!state.table) state.table = std::make_unique<CompactTable>(file_.open(id), patches_.of(id));
  state.opened.store(state.table.get(), std::memory_order_release);
  return *state.table;
}

int CompactStore::depth(const TableId& id) const {
  const auto state = states_.find(id.number());
  return state == states_.end() ? absent : state->second.depth;
}

// Whether the position is won (for the attacker) or lost (for the defender).
bool CompactStore::marked(const Position& position, Role mover) const {
  const TableId id = {subspace_of(position), mover};
  if (id.subspace.game_over()) return mover == defender;
  if (depth(id) != 0) return search(position, mover);
  const PatchCell cell = table(id).patches().cell_of(stones_by_role(position, mover));
  const auto read = [&](const DecodedPatch& patch) {
    return (patch.marks[cell.row] >> cell.column & 1) != 0;
  };
  const std::optional<bool> mark = cache_.look(id.block_key(cell.patch), read);
  return mark ? *mark : read(*decoded(id, cell.patch));
}

// The attacker wins if some move leads to a loss. The defender loses unless some move escapes.
bool CompactStore::search(const Position& position, Role mover) const {
  const Rules& rules = file_.rules();
  if (ending(rules, position) == Ending::full_board) return false;
  std::vector<std::pair<int, Move>> moves;
  for (const Move& move : legal_moves(rules, position)) {
    moves.emplace_back(move_priority(rules.board(), position, move), move);
  }
  std::sort(moves.begin(), moves.end(),
            [](const auto& a, const auto& b) { return a.first > b.first; });
  const auto marked_after = [&](const auto& ranked) {
    return marked(play(position, ranked.second), opponent(mover));
  };
  // Where the file's bytes arrive on demand, Attempts asks for those of all moves at once. The
  // defender does without it, because its first move usually escapes and the rest are not needed.
  if (mover == defender) return std::all_of(moves.begin(), moves.end(), marked_after);
  Attempts attempts;
  for (const auto& move : moves) {
    bool wins = false;
    attempts.run([&] { wins = marked_after(move); });
    if (wins) return true;
  }
  attempts.require_complete();
  return false;
}

std::shared_ptr<const CompactStore::DecodedPatch> CompactStore::decoded(const TableId& id,
                                                                        std::uint32_t patch) const {
  return cache_.get(id.block_key(patch), [&] {
    if (id.metric == Metric::outcome) return DecodedPatch{table(id).marks(patch)};
    const Marks marks = decoded({id.subspace, id.mover}, patch)->marks;
    return DecodedPatch{marks, table(id).distances(patch, marks)};
  });
}

}  // namespace merels::compact
