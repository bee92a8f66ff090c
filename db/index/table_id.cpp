#include "db/index/table_id.hpp"

#include <charconv>

namespace merels {
namespace {

std::string_view name_ending(const TableId& id) {
  constexpr std::array<std::string_view, 6> endings = {
      "wins.mrl", "losses.mrl", "wins-dtc.mrl", "losses-dtc.mrl", "wins-dtw.mrl", "losses-dtw.mrl"};
  return endings.at(2 * static_cast<std::size_t>(id.metric) + id.mover);
}

// What follows the subspace in a file's name. For values and counts, name_ending() comes next.
constexpr std::array<std::string_view, 4> kind_names = {".", ".reachable-", ".reachable.mrl",
                                                        ".reachable-in-time.mrl"};

std::string_view name_of(TableKind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }

std::optional<TableId> table_named(const Subspace& subspace, std::string_view name) {
  for (const TableKind kind : {TableKind::reachable, TableKind::reachable_in_time}) {
    if (name == name_of(kind)) return reachable_table(subspace, kind);
  }
  for (const TableKind kind : {TableKind::values, TableKind::reachable_counts}) {
    if (!name.starts_with(name_of(kind))) continue;
    for (const Metric metric : all_metrics) {
      for (const Role mover : {attacker, defender}) {
        const TableId id = {subspace, mover, metric, kind};
        if (name.substr(name_of(kind).size()) == name_ending(id)) return id;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Position with_possible_colours(const Rules& rules, Position position) {
  if (!rules.hands_possible(position.hands, position.turn) ||
      position.stones_left(white) > rules.stones[white] ||
      position.stones_left(black) > rules.stones[black]) {
    return with_colours_exchanged(position);
  }
  return position;
}

std::vector<TableId> all_tables(const Rules& rules, Metric detail) {
  std::vector<TableId> tables;
  for (const Subspace& subspace : subspaces(rules)) {
    for (const Metric metric : all_metrics) {
      if (metric > detail || !has_tables(rules, subspace, metric)) continue;
      for (const Role mover : {attacker, defender}) tables.push_back({subspace, mover, metric});
    }
  }
  return tables;
}

std::set<TableId> reachable_tables(const Rules& rules) {
  std::set<TableId> tables;
  for (const Subspace& subspace : subspaces(rules)) {
    tables.insert({reachable_table(subspace), table_to_go_on_from(rules, subspace)});
  }
  return tables;
}

std::string file_name(const TableId& id) {
  std::string name = to_string(id.subspace).append(name_of(id.kind));
  if (id.kind <= TableKind::reachable_counts) name.append(name_ending(id));
  return name;
}

std::optional<TableId> parse_file_name(std::string_view name) {
  Subspace subspace;
  for (int* number :
       {&subspace.mover_board, &subspace.other_board, &subspace.mover_hand, &subspace.other_hand}) {
    if (number != &subspace.mover_board) {
      if (!name.starts_with('-')) return std::nullopt;
      name.remove_prefix(1);
    }
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), *number);
    const std::ptrdiff_t digits = end - name.data();
    // Counting the digits rules out a sign or a leading zero, so that a table has only one name.
    if (error != std::errc() || *number < 0 || *number > most_stones ||
        digits != (*number < 10 ? 1 : 2)) {
      return std::nullopt;
    }
    name.remove_prefix(digits);
  }
  return table_named(subspace, name);
}

}  // namespace merels
