#include "db/table/folder_store.hpp"

namespace merels {

Summary FolderStore::summary(const TableId& id) const { return folder().open(id).header().summary; }

Outcome FolderStore::outcome(const Position& position) const {
  const std::optional<bool> won = cache_.marked(position, attacker);
  if (won == true) return Outcome::win;
  const std::optional<bool> beaten = cache_.marked(position, defender);
  if (beaten == true) return Outcome::loss;
  return won && beaten ? Outcome::draw : Outcome::unknown;
}

std::optional<bool> FolderStore::marks(const Position& position, Role mover) const {
  return cache_.marked(position, mover);
}

std::optional<int> FolderStore::loss_distance(const Position& position, Metric metric) const {
  return cache_.loss_distance(position, metric);
}

}  // namespace merels
