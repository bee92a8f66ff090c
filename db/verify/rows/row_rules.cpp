#include "db/verify/rows/row_rules.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "db/index/index.hpp"

namespace merels::verification {
namespace {

int most_stones(const Rules& rules) { return std::max(rules.stones[white], rules.stones[black]); }

bool stays_on_middle_ring(const StoneChange& change) {
  return (change.ends() & ~RowView::middle) == 0;
}

// See the table at ViewRules.
bool belongs_to(RowView view, const StoneChange& change) {
  if (view.row_ring == inner_ring) return !stays_on_middle_ring(change);
  return stays_on_middle_ring(change) ||
         ((change.ends() & whole_ring) != 0 && change.to != centre_of_row);
}

// Returns the view's changes of this kind, in row points.
std::vector<StoneChange> list_changes(const Board& board, RowView view, PlyPart::Kind kind) {
  const Points points = view.in_row(board.points());
  std::vector<StoneChange> changes;
  if (kind == PlyPart::lapse) changes.emplace_back();
  for (const Point point : Each(points)) {
    if (kind == PlyPart::place) {
      changes.push_back({.to = point});
    } else if (kind == PlyPart::take || (kind == PlyPart::lift && point < ring_size)) {
      changes.push_back({.from = point});
    } else if (kind == PlyPart::slide || kind == PlyPart::fly) {
      const Points linked = view.in_row(board.neighbours(view.on_board(only(point))));
      const Points reach = kind == PlyPart::fly ? points ^ only(point) : linked;
      for (const Point to : Each(reach)) changes.push_back({point, to});
    }
  }
  std::erase_if(changes, [&](const StoneChange& change) { return !belongs_to(view, change); });
  return changes;
}

// Whether the columns and the points `unknown` could put all of `stones` into mills.
bool may_all_be_in_mills(const Board& board, RowView view, Points stones, Points unknown) {
  const Points most = view.on_board(stones | unknown, whole_ring) & board.points();
  return (view.on_board(stones) & ~board.in_mills(most)) == 0;
}

// Sorts the sets of stones on the rows' ring into classes that have the same effect on a change at
// a focus: they close equally many mills through it alone, and do their part for the same others.
// But where all of a victim's stones could be in mills, every stone matters, and each set is a
// class of its own.
class MillClasses {
 public:
  // The focus, the mills closed, a bit for each mill that is helped, and the stones if all matter.
  using Class = std::tuple<Point, int, unsigned, std::optional<Points>>;

  MillClasses(const Board& board, RowView view) : board_(board), view_(view) {
    for (const Points mill : board.mills()) {
      for (const Point point : Each(view.in_row(mill))) mills_through_[point].push_back(mill);
    }
  }

  [[nodiscard]] Class of(Points stones, Point focus, bool lands) const {
    constexpr Points core = RowView::middle | only(centre_of_row);
    if (!lands && may_all_be_in_mills(board_, view_, stones, core)) return {focus, 0, 0, stones};
    int closed = 0;
    unsigned helped = 0;
    for (const Points mill : mills_through_[focus]) {
      const Points lacking = mill & ~view_.on_board(stones | only(focus));
      closed += lacking == 0 ? 1 : 0;
      const bool helps = lacking != 0 && on_ring(lacking, view_.row_ring) == 0;
      helped = 2 * helped + (helps ? 1 : 0);
    }
    return {focus, closed, helped, std::nullopt};
  }

 private:
  Board board_;
  RowView view_;
  std::array<std::vector<Points>, row_point_count> mills_through_;
};

// `changes` are on the rows' ring. If `lands`, they are all or part of a landing, and if
// `fills_focus`, a stone arrives at the focus. `core_focus` is no_point unless that is on the core.
std::vector<RowSet> list_row_sets(const MillClasses& classes,
                                  const std::vector<StoneChange>& changes, bool lands,
                                  bool fills_focus, Point core_focus, Role role,
                                  MaterialId material) {
  const Rings& rings = Rings::get();
  std::vector<RowSet> sets;
  std::map<MillClasses::Class, std::size_t> set_by_class;
  for (const StoneChange& change : changes) {
    // A capture that lapses has no focus, and any point will do.
    const Point focus = std::max({core_focus, fills_focus ? change.to : change.from, Point{0}});
    std::array<std::optional<std::size_t>, whole_ring + 1> set_by_stones;
    for (const Image row : Index::distinct_images(material)) {
      const Stones before = rings.state(material, row);
      if (!change.fits(before, role)) continue;
      const Stones after = change.applied(before, role);
      const Points stones = (fills_focus ? after : before)[role];
      std::optional<std::size_t>& set = set_by_stones[stones];
      if (!set) {
        set = set_by_class.try_emplace(classes.of(stones, focus, lands), sets.size()).first->second;
        if (*set == sets.size()) sets.push_back({focus, stones});
      }
      sets[*set].pairs.push_back({static_cast<std::uint16_t>(row), row_showing(after)});
    }
  }
  return sets;
}

}  // namespace

ViewRules::ViewRules(const Rules& rules, Ring row_ring, Pulling pulling)
    : rules_(rules), view_{row_ring}, pulling_(pulling) {
  for (int kind = 0; kind < kinds; ++kind) {
    if (kind != PlyPart::fly || rules.has_flying()) add_changes(static_cast<PlyPart::Kind>(kind));
  }
  const Points points = view_.in_row(rules.board().points());
  cases_.resize(points + 1);
  for (Points stones = 0; stones <= points; ++stones) {
    if ((stones & ~points) == 0 && count(stones) <= most_stones(rules))
      cases_[stones] = cases_for(stones);
  }
}

void ViewRules::add_changes(PlyPart::Kind kind) {
  const bool lands = PlyPart{kind}.lands();
  const bool fills = fills_focus({kind});
  const MillClasses classes(rules_.board(), view_);
  std::map<StoneChange, std::vector<StoneChange>> by_core;
  for (StoneChange change : list_changes(rules_.board(), view_, kind)) {
    if (reversed()) std::swap(change.from, change.to);
    by_core[change.on_core()].push_back(change.on_row_ring());
  }
  for (const auto& [core, ring_parts] : by_core) {
    const Point place = fills ? core.to : core.from;
    const Point focus = place == no_point ? no_point : Point{ring_size + place};
    const auto [known, fresh] = row_sets_.try_emplace({ring_parts, lands, focus});
    for (const MaterialId material : NumbersBelow<MaterialId>(fresh ? Rings::material_count : 0)) {
      if (std::ranges::max(Rings::get().material(material).stones) > most_stones(rules_)) continue;
      for (const Role role : {attacker, defender}) {
        known->second[role][material] =
            list_row_sets(classes, ring_parts, lands, fills, focus, role, material);
      }
    }
    const StoneChange& any = ring_parts.front();
    changes_[kind].push_back(
        {.core = core,
         .stays_on_middle_ring = any.ends() == 0 && core.ends() <= whole_ring,
         .row_gain = (any.to != no_point ? 1 : 0) - (any.from != no_point ? 1 : 0),
         .row_sets = &known->second});
  }
}

// A mill through the focus of a change uses at most one point of the columns' ring, the one on the
// same spoke. So trying that ring empty and full covers both cases for every focus.
ViewRules::MillCases ViewRules::cases_for(Points stones) const {
  const Board& board = rules_.board();
  MillCases cases = {.all_may_be_in_mills = may_all_be_in_mills(board, view_, stones, 0)};
  for (const int full : {0, 1}) {
    const Points all = view_.on_board(stones, full * whole_ring) & board.points();
    const auto allow = [&](Point point, int field) {
      cases.columns[point] |= 1 << (2 * field + full);
    };
    for (const Point point : Each(stones)) {
      const int earned = rules_.captures_for(board.mills_through(all, view_.on_board(point)));
      // Whoever may decline a capture can play the landing as if it had earned fewer.
      for (int captures = rules_.capture_optional ? 0 : earned; captures <= earned; ++captures) {
        allow(point, captures);
      }
    }
    for (const Point point : Each(view_.in_row(rules_.takeable(all)))) {
      allow(point, MillCases::taking);
    }
  }
  return cases;
}

RowRules::RowRules(const Rules& rules, Pulling pulling) : outer_(rules, outer_ring, pulling) {
  if (rules.board().exchanged_ring() != outer_ring) inner_.emplace(rules, inner_ring, pulling);
}

}  // namespace merels::verification
