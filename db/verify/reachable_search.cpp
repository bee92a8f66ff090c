#include "db/verify/reachable_search.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

#include "db/verify/landings.hpp"

namespace merels::verification {

ReachableSearch::ReachableSearch(const TableCatalog& catalog, PagePool& pool, int threads)
    : catalog_(&catalog),
      row_rules_(catalog.rules(), Pulling::from_predecessors),
      passes_(catalog, row_rules_, pool, threads),
      exchanges_(threads) {}

std::array<TableId, 2> ReachableSearch::derived_tables(const Subspace& subspace) const {
  return {reachable_table(subspace),
          table_to_go_on_from(catalog_->rules(), catalog_->partner(subspace).value_or(subspace))};
}

// The two sides take turns to gain the positions that one quiet ply leads to from the other's.
// After step k, a side then has those that are at most k plies from a conversion. For a limit of 4:
//
//     step        1   2   3   4
//     partner     1       3         in time
//     subspace        2       4     reachable
//
// Most matrices are complete after a few steps, so a step leaves out those that have as many marks
// as the stored table. The last two steps leave out none, and so find any mark that it lacks.
std::map<TableId, Marks> ReachableSearch::derive(const Subspace& subspace) {
  const auto [own, other] = derived_tables(subspace);
  if (!catalog_->partner(subspace)) {
    const Marks marks = entered_by_conversion(own);
    return {{own, marks}, {other, marks}};
  }
  std::array sides = {start_side(own, own.mover), start_side(other, opponent(own.mover))};
  const int limit = catalog_->rules().limit_for(subspace.weaker_side());
  // Two idle steps end the quick part, and two more show that no move leads out of the marks.
  int idle = 0;
  for (int left = limit > 0 ? limit : std::numeric_limits<int>::max(); left > 0 && idle < 4;
       --left) {
    const bool grew = add_quiet_ply(sides[1 - left % 2], sides[left % 2], idle >= 2 || left <= 2);
    idle = grew ? 0 : idle + 1;
  }
  std::map<TableId, Marks> derived = {{own, sides[0].marks}};
  if (other != own) derived.emplace(other, with_roles_exchanged(other, sides[1].marks));
  return derived;
}

Marks ReachableSearch::read(const TableId& id, Role mover) {
  const Marks marks = passes_.read(id, {scoring_role(id)}, 0, 0);
  return mover == id.mover ? marks : with_roles_exchanged({id.subspace, mover}, marks);
}

ReachableSearch::Side ReachableSearch::start_side(const TableId& table, Role mover) {
  const TableId id = {table.subspace, mover};
  const Marks marks = entered_by_conversion(id);
  return {id, marks, count_by_matrix(marks), count_by_matrix(read(table, mover))};
}

// The start counts as a conversion.
Marks ReachableSearch::entered_by_conversion(const TableId& id) {
  const Rules& rules = catalog_->rules();
  const bool is_start = id.subspace == subspace_of(start_position(rules));
  Marks marks = passes_.filled(id, is_start ? ScoreScale<BitScores>::top : 0);
  for (const Subspace& from : catalog_->predecessors(id.subspace)) {
    if (from == id.subspace.before(0, 0)) continue;
    add_moves(id, marks, from, read(table_to_go_on_from(rules, from), opponent(id.mover)));
  }
  return marks;
}

// Returns whether the side has gained a mark.
bool ReachableSearch::add_quiet_ply(Side& side, const Side& other, bool everywhere) {
  const auto wanted = [&](const Matrix& matrix) {
    const std::size_t number = side.marks.number_of(matrix);
    return everywhere || side.found[number] < side.stored[number];
  };
  add_moves(side.id, side.marks, other.id.subspace, other.marks, wanted);
  std::atomic<bool> grew = false;
  passes_.for_each_matrix(side.marks, other.id.mover, [&](const Matrix& matrix, int /*thread*/) {
    if (!wanted(matrix)) return;
    const std::size_t found = count_marks(side.marks.of(matrix));
    if (std::exchange(side.found[side.marks.number_of(matrix)], found) == found) return;
    side.marks.note_change(matrix);
    grew = true;
  });
  return grew;
}

// Carries the marks forwards through the parts of a ply, with one row pass for each:
//
//     source  ->  after the landing  ->  after each capture  ->  after a capture that lapses
//
// `wanted` is only for quiet moves, in which the passes after the first stay within a matrix.
void ReachableSearch::add_moves(const TableId& to, const Marks& target, const Subspace& from,
                                const Marks& source, const Passes::Wanted& wanted) {
  const Rules& rules = catalog_->rules();
  const MoveKind kind = kind_of_moves(from, to.subspace);
  for (const PlyPart& landing : landings_of(rules, {from, opponent(to.mover)})) {
    if ((landing.kind == PlyPart::place) != kind.placement) continue;
    // With no stone left on the board, a capture is dropped under any rules.
    const bool lapses = landing.captures > kind.captures && to.subspace.mover_board > 0;
    if (landing.captures < kind.captures || (lapses && rules.mill_stones != MillStones::never)) {
      continue;
    }
    Passes::Pull last = {landing, source};
    for (int taken = 0; taken < kind.captures + (lapses ? 1 : 0); ++taken) {
      const TableId between = {from.after(kind.placement ? 1 : 0, taken), to.mover};
      last = {{taken < kind.captures ? PlyPart::take : PlyPart::lapse, to.mover},
              passes_.pulled(between, {last}, Passes::start_at(0), wanted)};
    }
    passes_.pull(target, {last}, {}, wanted);
  }
}

// The result is numbered like table `id`.
Marks ReachableSearch::with_roles_exchanged(const TableId& id, const Marks& marks) {
  Marks result = passes_.new_plane(id);
  passes_.for_each_matrix(result, attacker, [&](const Matrix& matrix, int thread) {
    std::ranges::fill(result.of(matrix), std::uint8_t{0});
    exchanges_[thread].add(result.bytes(), matrix, marks.bytes());
  });
  return result;
}

ReachableSearch::MatrixCounts ReachableSearch::count_by_matrix(const Marks& marks) const {
  MatrixCounts counts(marks.index->matrices().size());
  passes_.for_each_matrix(marks, attacker, [&](const Matrix& matrix, int /*thread*/) {
    counts[marks.number_of(matrix)] = count_marks(marks.of(matrix));
  });
  return counts;
}

}  // namespace merels::verification
