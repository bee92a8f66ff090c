// The functions of merels.h that open and read a database.
#include <utility>

#include "tools/api/convert.hpp"

#include "db/query/location.hpp"
#include "db/query/open.hpp"
#include "system/not_ready.hpp"

namespace merels {
namespace {

// Opens a database on the store that `open` returns for a size of cache.
template <class Open>
merels_status open_with(const merels_options* options, merels_database** database, Open open) {
  return deliver(database, [&] {
    const merels_options given = options != nullptr ? *options : merels_options();
    check_reserved(given.reserved, "merels_options");
    const Database opened(
        open(static_cast<std::size_t>(std::min<std::uint64_t>(given.cache_bytes, SIZE_MAX))));
    if (opened.store().tables().empty()) {
      throw Error(Fault::missing_table, "there are no tables in " + opened.store().path().string());
    }
    return new merels_database{opened, to_c(opened.rules())};
  });
}

ReadBytes reader_of(merels_read_callback read, void* context) {
  if (read == nullptr) refuse("the read callback is null");
  return [read, context](std::uint64_t offset, std::size_t size) {
    Bytes bytes(size);
    const merels_status status = size == 0 ? MERELS_OK : read(context, offset, bytes.data(), size);
    if (status == MERELS_NOT_READY) throw NotReady();
    if (status != MERELS_OK) {
      throw Error(Fault::system, "the read callback failed at byte " + std::to_string(offset) +
                                     ", with status " + std::to_string(status));
    }
    return bytes;
  };
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_open(const char* path, const merels_options* options,
                                     merels_database** database) {
  return open_with(options, database, [&](std::size_t cache) {
    return open_store(&required(path, "the path"), cache);
  });
}

MERELS_API merels_status merels_open_for(const merels_rules* rules, const char* path,
                                         const merels_options* options,
                                         merels_database** database) {
  return open_with(options, database, [&](std::size_t cache) {
    const std::optional<Rules> given = optional_rules(rules);
    auto store = open_store(database_path(optional_path(path), given), cache);
    agreed_rules(store->path(), store->rules(), given);
    return store;
  });
}

MERELS_API merels_status merels_open_memory(const void* bytes, size_t size,
                                            const merels_options* options,
                                            merels_database** database) {
  return open_with(options, database, [&](std::size_t cache) {
    const auto* first = static_cast<const std::uint8_t*>(bytes);
    return open_store_in_memory({&required(first, "the pointer to the bytes"), size}, cache);
  });
}

MERELS_API merels_status merels_open_descriptor(int descriptor, uint64_t offset,
                                                const merels_options* options,
                                                merels_database** database) {
  return open_with(options, database,
                   [&](std::size_t cache) { return open_store_at(descriptor, offset, cache); });
}

MERELS_API merels_status merels_open_callback(merels_read_callback read, void* context,
                                              uint64_t size, const merels_options* options,
                                              merels_database** database) {
  return open_with(options, database, [&](std::size_t cache) {
    return open_store_through(reader_of(read, context), size, cache);
  });
}

MERELS_API void merels_close(merels_database* database) { delete database; }

MERELS_API const merels_rules* merels_database_rules(const merels_database* database) {
  return database == nullptr ? nullptr : &database->rules;
}

MERELS_API merels_detail merels_database_detail(const merels_database* database) {
  return to_c(database == nullptr ? Metric::outcome : database->database.detail());
}

MERELS_API merels_status merels_probe(const merels_database* database,
                                      const merels_position* position, merels_detail detail,
                                      merels_value* value) {
  return guarded([&] {
    merels_value& result = required(value, "the result");
    const Database& tables = database_of(database);
    const Position asked = checked(tables.rules(), position);
    // A whole Value takes a third as long to put together as a cached outcome takes to find.
    const Outcome outcome =
        detail == MERELS_OUTCOME ? tables.stored_outcome(asked) : Outcome::unknown;
    if (outcome != Outcome::unknown) {
      result = {to_c(outcome), MERELS_NO_DISTANCE, MERELS_NO_DISTANCE, {}};
    } else {
      result = to_c(tables.value(asked, checked_detail(detail)));
    }
  });
}

MERELS_API merels_status merels_rank_moves(const merels_database* database,
                                           const merels_position* position, merels_detail detail,
                                           merels_order order, merels_ranked_move* moves,
                                           size_t room, size_t* count) {
  return guarded([&] {
    const Database& tables = database_of(database);
    write_list(tables.moves(checked(tables.rules(), position), checked_order(order),
                            checked_detail(detail)),
               moves, room, count);
  });
}

MERELS_API merels_status merels_best_move(const merels_database* database,
                                          const merels_position* position, merels_order order,
                                          merels_ranked_move* best) {
  return deliver(best, [&] {
    const Database& tables = database_of(database);
    const Position asked = checked(tables.rules(), position);
    const std::vector<RankedMove> moves = tables.moves(asked, checked_order(order));
    if (moves.empty() || drawn_by_limit(tables.rules(), asked)) throw GameOver();
    if (!tables.best_is_certain(asked, moves.front().value.outcome, moves.back().value.outcome)) {
      throw MissingTableError(tables.missing_table(asked));
    }
    return to_c(moves.front());
  });
}

MERELS_API merels_status merels_keeping_moves(const merels_database* database,
                                              const merels_position* position, merels_move* moves,
                                              size_t room, size_t* count) {
  return guarded([&] {
    const Database& tables = database_of(database);
    write_list(tables.keeping_moves(checked(tables.rules(), position)), moves, room, count);
  });
}

}  // extern "C"
}  // namespace merels
