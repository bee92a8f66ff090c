#include "solver/moves/pull.hpp"

namespace merels {
namespace {

Stones core_of(Orientation orientation) {
  Stones core = Rings::get().state(image_count * orientation.middle);
  for (const Role role : {attacker, defender}) {
    if (orientation.centre == centre_held_by(role)) core[role] |= only(core_centre);
  }
  return core;
}

// Pairs each change of a matrix's core with the moves on the rows' ring that go with it. In the
// functions below, `changed` is the move's points in the core, and `row_gain` is the number of
// stones that the rows' ring gains if the move goes forwards.
class GroupLister {
 public:
  GroupLister(const BandTables& tables, const Board& board, Orientation orientation, Role role,
              Direction direction, bool with_middle, std::vector<MoveGroup>& groups)
      : moves_(tables.moves(orientation.row_ring, orientation.row_material, role, direction)),
        role_(role),
        direction_(direction),
        with_middle_(with_middle),
        core_(core_of(orientation)),
        own_(core_[role]),
        groups_(groups) {
    const std::array<int, 2> stones = rings_.material(orientation.row_material).stones;
    const auto material_with = [&](int gain) {
      return rings_.material_with(stones[attacker] + (role == attacker ? gain : 0),
                                  stones[defender] + (role == defender ? gain : 0));
    };
    const int gain = direction == forwards ? 1 : -1;
    row_materials_ = {material_with(-gain), orientation.row_material, material_with(gain)};
    const bool reaches_centre = orientation.row_ring == inner_ring && board.has_centre();
    const Points places = board.places(middle_ring) | (reaches_centre ? only(core_centre) : 0);
    const Points empty = places & ~(core_[attacker] | core_[defender]);
    counted_ = direction == forwards ? empty : own_ & places;
    others_ = direction == forwards ? own_ & places : empty;
  }

  void placements() {
    on_row(moves_.single, 0, +1);
    for (const Point counted : Each(counted_ & (with_middle_ ? whole_ring : only(core_centre)))) {
      in_core(moves_.beside[counted].unchanged, only(counted), counted, 0);
    }
  }

  void slides() {
    on_row(moves_.slides, 0, 0);
    for (const Point other : Each(others_)) on_row(moves_.core_slides[other], only(other), +1);
    for (const Point counted : Each(counted_)) {
      in_core(moves_.beside[counted].slides, only(counted), counted, -1);
    }
    if (!with_middle_) return;
    for (const Point other : Each(others_)) within_core(other, ring_neighbours(only(other)));
  }

  void flights() {
    on_row(moves_.flights, 0, 0);
    for (const Point other : Each(others_)) on_row(moves_.single, only(other), +1);
    for (const Point counted : Each(counted_)) {
      in_core(moves_.beside[counted].flights, only(counted), counted, -1);
    }
    for (const Point other : Each(others_)) {
      within_core(other, with_middle_ || other == core_centre ? whole_ring : only(core_centre));
    }
  }

  void pass() {
    if (with_middle_) on_row(moves_.beside[0].unchanged, 0, 0);
  }

 private:
  void within_core(Point other, Points reached) {
    for (const Point counted : Each(reached & counted_)) {
      in_core(moves_.beside[counted].unchanged, only(other) | only(counted), counted, 0);
    }
  }

  // The role's stones in the core while the stone is on the counted point.
  [[nodiscard]] Points while_counted(Points changed) const {
    return direction_ == forwards ? own_ ^ changed : own_;
  }

  // Adds moves whose counted point is on the rows' ring.
  void on_row(const MoveBatches& moves, Points changed, int row_gain) {
    if (!moves.empty()) add(moves, changed, row_gain, 0);
  }

  void in_core(const MoveBatches& moves, Points changed, Point counted, int row_gain) {
    if (moves.empty()) return;
    add(moves, changed, row_gain, ring_mills_through(while_counted(changed) & whole_ring, counted));
  }

  void add(const MoveBatches& moves, Points changed, int row_gain, int middle_mills) {
    // Writing core[role_] would force these pairs from registers into memory, and stall the loads
    // that follow.
    const bool attacks = role_ == attacker;
    const Points attackers = core_[attacker] ^ (attacks ? changed : 0);
    const Points defenders = core_[defender] ^ (attacks ? 0 : changed);
    constexpr int to_board = centre_point - core_centre;
    groups_.push_back({&moves, rings_.image({attackers & whole_ring, defenders & whole_ring}),
                       row_materials_[1 + row_gain], while_counted(changed),
                       centre_of({attackers << to_board, defenders << to_board}),
                       static_cast<std::uint8_t>(middle_mills)});
  }

  const Rings& rings_ = Rings::get();
  const MaterialMoves& moves_;
  std::array<MaterialId, 3> row_materials_ = {};  // after a move, by 1 + row_gain
  Role role_;
  Direction direction_;
  bool with_middle_;
  Stones core_;
  Points own_;
  Points counted_ = 0;  // the places that can be a move's counted point,
  Points others_ = 0;   // and those that can be its other point
  std::vector<MoveGroup>& groups_;
};

}  // namespace

[[gnu::flatten]] void list_move_groups(const BandTables& tables, const Board& board,
                                       Orientation orientation, Role role, PullAction action,
                                       bool with_middle, std::vector<MoveGroup>& groups) {
  groups.clear();
  GroupLister lister(tables, board, orientation, role, direction_of(action), with_middle, groups);
  switch (action) {
    case PullAction::place:
    case PullAction::take:
      return lister.placements();
    case PullAction::slide:
    case PullAction::slide_back:
      return lister.slides();
    case PullAction::fly:
    case PullAction::fly_back:
      return lister.flights();
    case PullAction::pass:
      return lister.pass();
  }
}

}  // namespace merels
