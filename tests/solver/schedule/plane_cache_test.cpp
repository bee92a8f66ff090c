// Which planes the cache keeps, evicts and lets go.
#include "solver/schedule/plane_cache.hpp"

#include <vector>

#include "tests/support/catch.hpp"

namespace merels {
namespace {

TEST_CASE("the plane cache keeps the planes that are needed soonest") {
  // All these planes have three stones a side on the board, and so the same size.
  const auto table = [](int hand) { return TableId{{3, 3, hand, hand}}; };
  const TableId a = table(0);
  const TableId b = table(1);
  const TableId c = table(2);
  const TableId unread = table(3);
  const std::vector<Step> steps = {{{unread}, {c}}, {{unread}, {a}}, {{unread}, {a, b}}};
  const std::uint64_t size = plane_memory(standard_board, a);
  PagePool pool(0);
  const Layout layout(standard_board, 3, 3);
  const SharedPlane plane = std::make_shared<Plane>(pool, layout, CellWidth::bit);
  PlaneCache cache(steps);
  for (const TableId& id : {a, b, unread}) cache.put(id, plane);
  REQUIRE(cache.memory() == 2 * size);

  SECTION("the plane that is needed last is evicted first") {
    REQUIRE(cache.make_room(0, 2 * size));
    CHECK(cache.memory() == size);
    CHECK(cache.find(a) == plane);
    CHECK(cache.find(b) == nullptr);
  }
  SECTION("a plane that a running step must decode holds up its other readers") {
    REQUIRE(cache.shrink(0).empty());
    CHECK_FALSE(cache.awaits_decoding(1));
    cache.pin(2);
    CHECK(cache.awaits_decoding(1));
    CHECK_FALSE(cache.awaits_decoding(0));
    cache.put(a, plane);
    CHECK_FALSE(cache.awaits_decoding(1));
    cache.unpin(2);
    CHECK(cache.memory() == size);
  }
  SECTION("a pinned plane stays, and nothing is evicted in vain") {
    cache.pin(1);
    CHECK_FALSE(cache.make_room(0, size));
    CHECK(cache.memory() == 2 * size);
  }
  SECTION("a plane without a file is evicted only if the caller gets it to save") {
    cache.put(b, plane, false);
    CHECK_FALSE(cache.make_room(0, size));
    REQUIRE(cache.make_room(0, 2 * size));
    CHECK(cache.find(a) == nullptr);
    CHECK(cache.shrink(size).empty());
    CHECK(cache.find(b) == plane);
    CHECK((cache.shrink(0) == std::map<TableId, SharedPlane>{{b, plane}}));
    CHECK(cache.memory() == 0);
  }
  SECTION("a plane is let go after its last reader") {
    cache.pin(1);
    cache.unpin(1);
    CHECK(cache.finish(1).empty());
    CHECK((cache.finish(2) == std::vector{a, b}));
    CHECK(cache.memory() == 0);
  }
  SECTION("only the inputs that are not cached count as missing") {
    CHECK(cache.missing(0) == size);
    CHECK(cache.missing(2) == 0);
    CHECK(cache.shrink(2 * size).empty());
    CHECK(cache.missing(2) == 2 * size);
    CHECK(cache.memory() == 0);
  }
}

}  // namespace
}  // namespace merels
