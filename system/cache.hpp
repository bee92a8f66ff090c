// A thread-safe cache of limited size, for open tables and decoded patches.
#pragma once

#include <algorithm>
#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

namespace merels {

// Keeps recently used items up to a total weight, and evicts by the second-chance (clock) rule. An
// evicted item lives on for as long as someone holds it. Keys are spread over shards, each with its
// own lock and an equal share of the capacity, so that threads seldom wait for each other.
template <class Item>
class Cache {
 public:
  using Key = std::uint64_t;
  using Weigh = std::size_t (*)(const Item&);

  // `heavy` is the weight of a large item. More shards mean less waiting but a worse use of the
  // capacity, so each has room for at least 16 such items, and there are at most 256. Both numbers
  // are estimates.
  Cache(std::size_t capacity, Weigh weigh, std::size_t heavy)
      : shards_(std::clamp<std::size_t>(capacity / heavy / 16, 1, 256)),
        shard_capacity_(capacity / shards_.size()),
        weigh_(weigh) {}

  // Returns the item, and calls make() if it is not cached. No lock is held during that call.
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

  // Returns read(item), or nothing if the item is not cached. read() runs under the lock, so it
  // should be short.
  template <class Read>
  auto look(Key key, Read read) {
    Shard& shard = shard_of(key);
    const std::lock_guard lock(shard.mutex);
    const CachedItem* entry = use(shard, key);
    return entry != nullptr ? std::optional(read(*entry->item)) : std::nullopt;
  }

 private:
  struct CachedItem {
    std::shared_ptr<const Item> item;
    bool used = false;  // since it last joined the queue
  };

  struct alignas(64) Shard {
    std::mutex mutex;
    std::unordered_map<Key, CachedItem> entries;
    std::list<Key> queue;  // the oldest first; unlike a deque, it allocates nothing while empty
    std::size_t weight = 0;
  };

  // Multiplying by 2^64 over the golden ratio mixes all of a key's bits into the high half.
  Shard& shard_of(Key key) {
    return shards_[(key * 0x9E3779B97F4A7C15 >> 32) * shards_.size() >> 32];
  }

  static const CachedItem* use(Shard& shard, Key key) {
    const auto found = shard.entries.find(key);
    if (found == shard.entries.end()) return nullptr;
    // Testing first avoids a write, which would invalidate the line in the caches of other cores.
    if (!found->second.used) found->second.used = true;
    return &found->second;
  }

  void keep(Shard& shard, Key key, const std::shared_ptr<const Item>& item) {
    const std::size_t weight = weigh_(*item);
    if (weight > shard_capacity_) return;
    const std::lock_guard lock(shard.mutex);
    if (shard.entries.contains(key)) return;  // another thread was quicker
    while (shard.weight + weight > shard_capacity_) evict_oldest(shard);
    shard.queue.push_back(key);
    shard.entries.emplace(key, CachedItem{item});
    shard.weight += weight;
  }

  // An entry that has been used gets a second chance, at the back of the queue.
  void evict_oldest(Shard& shard) {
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
