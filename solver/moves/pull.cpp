#include "solver/moves/pull.hpp"

namespace merels {
namespace {

class FamilyLister {
 public:
  FamilyLister(const BandTables& tables, Face face, Role role, std::vector<Family>& families)
      : moves_(tables.moves(face.row_material, role)),
        material_(face.row_material),
        role_(role),
        middle_(Rings::get().state(image_count * face.middle)),
        own_(middle_[role]),
        empty_(0xFF & ~(middle_[attacker] | middle_[defender])),
        families_(families) {}

  void placements(bool with_middle) {
    on_row(moves_.placements, own_, +1);
    if (!with_middle) return;
    for (const Point to : Each(empty_)) on_middle(moves_.waits[to], own_ | only(to), to, 0);
  }

  void takes(bool with_middle) {
    on_row(moves_.takes, own_, -1);
    if (!with_middle) return;
    for (const Point from : Each(own_)) {
      add(moves_.waits[from], own_ ^ only(from), 0, ring_mills_through(own_, from), own_);
    }
  }

  void slides(Points spokes, bool with_middle) {
    on_row(moves_.slides, own_, 0);
    for (const Point from : Each(own_ & spokes))
      on_row(moves_.arrivals[from], own_ ^ only(from), +1);
    for (const Point to : Each(empty_ & spokes)) {
      on_middle(moves_.departures[to], own_ | only(to), to, -1);
    }
    if (!with_middle) return;
    for (const Point from : Each(own_)) within_middle(from, ring_neighbours(only(from)));
  }

  void flights(bool with_middle) {
    on_row(moves_.flights, own_, 0);
    for (const Point from : Each(own_)) on_row(moves_.placements, own_ ^ only(from), +1);
    for (const Point to : Each(empty_)) on_middle(moves_.take_offs[to], own_ | only(to), to, -1);
    if (!with_middle) return;
    for (const Point from : Each(own_)) within_middle(from, empty_);
  }

  void pass(bool with_middle) {
    if (with_middle) on_row(moves_.waits[0], own_, 0);
  }

 private:
  void within_middle(Point from, Points targets) {
    for (const Point to : Each(targets & empty_)) {
      on_middle(moves_.waits[to], own_ ^ only(from) ^ only(to), to, 0);
    }
  }

  // The stone that decides about mills is on the rows' ring.
  void on_row(const Runs& moves, Points own_after, int row_gain) {
    add(moves, own_after, row_gain, 0, own_after);
  }

  // The stone lands on the middle ring.
  void on_middle(const Runs& moves, Points own_after, Point to, int row_gain) {
    add(moves, own_after, row_gain, ring_mills_through(own_after, to), own_after);
  }

  void add(const Runs& moves, Points own_after, int row_gain, int mills, Points spokes) {
    if (moves.empty()) return;
    Stones middle = middle_;
    middle[role_] = own_after;
    std::array<int, 2> stones = Rings::get().material(material_).stones;
    stones[role_] += row_gain;
    families_.push_back({&moves, Rings::get().image(middle),
                         Rings::get().material_with(stones[attacker], stones[defender]), mills,
                         spokes});
  }

  const MaterialMoves& moves_;
  MaterialId material_;
  Role role_;
  Stones middle_;
  Points own_;
  Points empty_;
  std::vector<Family>& families_;
};

}  // namespace

void list_families(const BandTables& tables, Board board, Face face, Role role, Action action,
                   bool with_middle, std::vector<Family>& families) {
  families.clear();
  FamilyLister lister(tables, face, role, families);
  switch (action) {
    case Action::place:
      return lister.placements(with_middle);
    case Action::slide:
      return lister.slides(board.spokes(), with_middle);
    case Action::fly:
      return lister.flights(with_middle);
    case Action::take:
      return lister.takes(with_middle);
    case Action::pass:
      return lister.pass(with_middle);
  }
}

}  // namespace merels
