#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace merels {

// Keeps the items that are in use, up to a total weight. Safe from several threads: an item that is
// dropped lives on for as long as someone holds it. Keys are spread over shards, each with a lock
// and an equal share of the weight, so that threads seldom wait for each other.
template <class Item>
class Cache {
 public:
  using Key = std::uint64_t;
  using Weigh = std::size_t (*)(const Item&);

  // There are no more shards than leave each room for 16 items that weigh `heavy`.
  Cache(std::size_t capacity, Weigh weigh, std::size_t heavy)
      : shards_(std::clamp<std::size_t>(capacity / heavy / 16, 1, 256)),
        shard_capacity_(capacity / shards_.size()),
        weigh_(weigh) {}

  // Calls make() if the item is not there. Other threads carry on meanwhile.
  template <class Make>
  std::shared_ptr<const Item> get(Key key, Make make) {
    Shard& shard = shard_of(key);
    {
      const std::lock_guard lock(shard.mutex);
      if (const CachedItem* entry = use(shard, key)) return entry->item;
    }
    auto item = std::make_shared<const Item>(make());
    keep(shard, key, item);
    return item;
  }

  // read(item), or nothing if the item is not there. It runs under the lock, so keep it short.
  template <class Read>
  auto look(Key key, Read read) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    const CachedItem* entry = use(shard, key);
    return entry != nullptr ? std::optional(read(*entry->item)) : std::nullopt;
  }

  // This does not count as a use.
  bool has(Key key) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    return shard.entries.contains(key);
  }

 private:
  struct CachedItem {
    std::shared_ptr<const Item> item;
    bool used = false;  // since it last joined the queue
  };

  struct alignas(64) Shard {
    std::mutex mutex;
    std::unordered_map<Key, CachedItem> entries;
    std::deque<Key> queue;  // the oldest first
    std::size_t weight = 0;
  };

  // Multiplying by 2^64 over the golden ratio stirs all of a key's bits into the high half.
  Shard& shard_of(Key key) {
    return shards_[(key * 0x9E3779B97F4A7C15 >> 32) * shards_.size() >> 32];
  }

  static const CachedItem* use(Shard& shard, Key key) {
    const auto found = shard.entries.find(key);
    if (found == shard.entries.end()) return nullptr;
    // A write would take the entry out of the other cores' caches.
    if (!found->second.used) found->second.used = true;
    return &found->second;
  }

  void keep(Shard& shard, Key key, const std::shared_ptr<const Item>& item) {
    const std::size_t weight = weigh_(*item);
    if (weight > shard_capacity_) return;
    const std::lock_guard lock(shard.mutex);
    if (shard.entries.contains(key)) return;  // another thread was quicker
    while (shard.weight + weight > shard_capacity_) retire_oldest(shard);
    shard.queue.push_back(key);
    shard.entries.emplace(key, CachedItem{item});
    shard.weight += weight;
  }

  // An entry that has been used gets a second chance, at the back of the queue.
  void retire_oldest(Shard& shard) {
    const Key key = shard.queue.front();
    if (const auto found = shard.entries.find(key); found != shard.entries.end()) {
      if (std::exchange(found->second.used, false)) {
        shard.queue.push_back(key);
      } else {
        shard.weight -= weigh_(*found->second.item);
        shard.entries.erase(found);
      }
    }
    shard.queue.pop_front();
  }

  std::vector<Shard> shards_;
  std::size_t shard_capacity_;
  Weigh weigh_;
};

}  // namespace merels
