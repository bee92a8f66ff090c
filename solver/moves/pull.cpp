#include "solver/moves/pull.hpp"

namespace merels {
namespace {

// Pairs each change of a matrix's middle ring with the moves on the rows' ring that go with it. In
// the functions below, `own_after` is the role's stones on the middle ring after the move, and
// `row_gain` is the number of stones that the rows' ring gains.
class GroupLister {
 public:
  GroupLister(const BandTables& tables, Orientation orientation, Role role,
              std::vector<MoveGroup>& groups)
      : moves_(tables.moves(orientation.row_material, role)),
        row_stones_(rings_.material(orientation.row_material).stones),
        role_(role),
        middle_(rings_.state(image_count * orientation.middle)),
        own_(middle_[role]),
        empty_(0xFF & ~(middle_[attacker] | middle_[defender])),
        groups_(groups) {}

  void placements(bool with_middle) {
    on_row(moves_.placements, own_, +1);
    if (!with_middle) return;
    for (const Point to : Each(empty_)) on_middle(moves_.unchanged[to], own_ | only(to), to, 0);
  }

  void takes(bool with_middle) {
    on_row(moves_.takes, own_, -1);
    if (!with_middle) return;
    for (const Point from : Each(own_)) {
      add(moves_.unchanged[from], own_ ^ only(from), 0, ring_mills_through(own_, from), own_);
    }
  }

  void slides(Points spokes, bool with_middle) {
    on_row(moves_.slides, own_, 0);
    for (const Point from : Each(own_ & spokes))
      on_row(moves_.slides_from_middle[from], own_ ^ only(from), +1);
    for (const Point to : Each(empty_ & spokes)) {
      on_middle(moves_.slides_to_middle[to], own_ | only(to), to, -1);
    }
    if (!with_middle) return;
    for (const Point from : Each(own_)) within_middle(from, ring_neighbours(only(from)));
  }

  void flights(bool with_middle) {
    on_row(moves_.flights, own_, 0);
    for (const Point from : Each(own_)) on_row(moves_.placements, own_ ^ only(from), +1);
    for (const Point to : Each(empty_))
      on_middle(moves_.flights_to_middle[to], own_ | only(to), to, -1);
    if (!with_middle) return;
    for (const Point from : Each(own_)) within_middle(from, empty_);
  }

  void pass(bool with_middle) {
    if (with_middle) on_row(moves_.unchanged[0], own_, 0);
  }

 private:
  void within_middle(Point from, Points targets) {
    for (const Point to : Each(targets & empty_)) {
      on_middle(moves_.unchanged[to], own_ ^ only(from) ^ only(to), to, 0);
    }
  }

  // Adds moves whose stone lands, or is taken, on the rows' ring.
  void on_row(const MoveBatches& moves, Points own_after, int row_gain) {
    add(moves, own_after, row_gain, 0, own_after);
  }

  // Adds moves whose stone lands on the middle ring, at `to`.
  void on_middle(const MoveBatches& moves, Points own_after, Point to, int row_gain) {
    add(moves, own_after, row_gain, ring_mills_through(own_after, to), own_after);
  }

  void add(const MoveBatches& moves, Points own_after, int row_gain, int mills, Points spokes) {
    if (moves.empty()) return;
    // Writing middle[role_] would force these pairs from registers into memory, and stall the loads
    // that follow.
    const bool attacks = role_ == attacker;
    const Stones middle = {attacks ? own_after : middle_[attacker],
                           attacks ? middle_[defender] : own_after};
    const MaterialId material =
        rings_.material_with(row_stones_[attacker] + (attacks ? row_gain : 0),
                             row_stones_[defender] + (attacks ? 0 : row_gain));
    groups_.push_back({&moves, rings_.image(middle), material, mills, spokes});
  }

  const Rings& rings_ = Rings::get();
  const MaterialMoves& moves_;
  std::array<int, 2> row_stones_;  // by role
  Role role_;
  Stones middle_;
  Points own_;
  Points empty_;
  std::vector<MoveGroup>& groups_;
};

}  // namespace

void list_move_groups(const BandTables& tables, Board board, Orientation orientation, Role role,
                      PullAction action, bool with_middle, std::vector<MoveGroup>& groups) {
  groups.clear();
  GroupLister lister(tables, orientation, role, groups);
  switch (action) {
    case PullAction::place:
      return lister.placements(with_middle);
    case PullAction::slide:
      return lister.slides(board.spokes(), with_middle);
    case PullAction::fly:
      return lister.flights(with_middle);
    case PullAction::take:
      return lister.takes(with_middle);
    case PullAction::pass:
      return lister.pass(with_middle);
  }
}

}  // namespace merels
