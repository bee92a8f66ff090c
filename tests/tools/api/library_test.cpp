// Tests the shared library through its public headers alone.
#include <fcntl.h>
#include <unistd.h>

#include <functional>
#include <merels.hpp>
#include <set>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

const std::string fork_fen = "O**@*O**/@*@*****/******O* w m s 3 0 3 0";

Fault fault_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.fault();
  }
  FAIL("nothing was thrown");
  return {};
}

std::string packed(const TempFolder& temp) {
  REQUIRE(
      merels({"pack", "--db", three_stones(), "--to", temp / "three", "--with-distance"}).status ==
      0);
  return read_file(temp / "three");
}

TEST_CASE("positions and moves are read, played and written") {
  const Rules rules;
  const Position position = rules.play(rules.start(), "a7 d6 d7 f4");
  CHECK(position.stones[MERELS_WHITE] == 0b11);
  CHECK(position == rules.parse_position("w:wa7,d7:bd6,f4:3"));
  CHECK(rules.legal_moves(position).size() == 21);
  const Move move = rules.parse_move(position, "G7 xF4");
  CHECK(move == Move{MERELS_NO_POINT, 2, 1 << 11, 0});
  CHECK(rules.format(position, move) == "g7xf4");
  CHECK(rules.format(rules.play(position, move)) ==
        "********/@*******/OO*****O b p p 3 6 1 7 0 0 0 0 0 0 0 0 3");
  CHECK(Rules("lasker").name() == "lasker");
}

TEST_CASE("rules carry their board and the newer switches") {
  const Rules three("three-mens");
  const Board board = three.board();
  CHECK(board.points == 0x1FF0000);
  CHECK(std::array{board.link_count, board.mill_count, board.symmetries} ==
        std::array<std::uint32_t, 3>{16, 8, 8});
  CHECK(three.play(three.start(), "d4").stones[MERELS_WHITE] == 1 << 24);
  Position stray = three.start();
  stray.stones[MERELS_WHITE] = 1;
  --stray.hands[MERELS_WHITE];
  stray.turn = MERELS_BLACK;
  CHECK(fault_of([&] { (void)three.key(stray); }) == Fault::bad_input);

  // Exchanging the outer and the inner ring is a symmetry only of the first board.
  for (const auto& [name, alike] : {std::pair{"standard", true}, std::pair{"sesotho", false}}) {
    const Rules rules(name);
    const auto key_after = [&](const char* move) {
      return rules.key(rules.play(rules.start(), move));
    };
    CHECK((key_after("a7") == key_after("c5")) == alike);
  }

  const Rules may("five-mens --capture may --ending-draw-after 300");
  CHECK(may.name() == "five-mens --capture may --ending-draw-after 300");
  const Position before = may.play(may.start(), "b6 c5 d6 d5");
  CHECK(may.parse_move(before, "f6x-") == Move{MERELS_NO_POINT, 10, 0, 0});
  const Position pending = may.play(before, "f6");
  const Move declining = {MERELS_NO_POINT, MERELS_NO_POINT, 0, 0};
  CHECK(may.format(pending, declining) == "x-");
  CHECK(may.play(pending, declining) == may.play(before, "f6x-"));
}

TEST_CASE("the best moves win the three-stone game in 23 plies") {
  const Database database(three_stones());
  const Rules rules = database.rules();
  CHECK(rules.name() == "standard --stones 3");
  CHECK(database.detail() == Detail::dtw);
  CHECK(database.probe(rules.start()) == Value{Outcome::win, 1, 23});
  CHECK(database.probe(rules.start(), Detail::outcome) == Value{Outcome::win, {}, {}});
  CHECK(database.rank_moves(rules.start(), Order::pressure).size() == 24);
  const Position fork = rules.parse_position(fork_fen);
  const std::vector<Move> keeping = database.keeping_moves(fork);
  for (const RankedMove& ranked : database.rank_moves(fork)) {
    CHECK(std::count(keeping.begin(), keeping.end(), ranked.move) ==
          (ranked.value.outcome == Outcome::win ? 1 : 0));
  }
  int plies = 0;
  for (Position position = rules.start(); const auto best = database.best_move(position); ++plies) {
    CHECK(best->value.dtw == 23 - plies);
    position = rules.play(position, best->move);
  }
  CHECK(plies == 23);
}

TEST_CASE("a batch answers its good positions in their order") {
  const Database database(three_stones());
  const Rules rules = database.rules();
  std::vector<Position> positions = {rules.parse_position(fork_fen), rules.start(), rules.start()};
  positions[1].hands[MERELS_WHITE] = 9;
  CHECK(database.probe_batch(positions) ==
        std::vector<Value>{database.probe(positions[0]), {}, {Outcome::win, 1, 23}});
}

TEST_CASE("a compact file opens from memory, and from within another file") {
  const TempFolder temp;
  const std::string bytes = packed(temp);
  write_file(temp / "assets", "before" + bytes + "after");
  const int descriptor = ::open((temp / "assets").c_str(), O_RDONLY);
  const Database within = Database::at(descriptor, 6);
  CHECK(fault_of([&] { Database::at(descriptor, 7); }) == Fault::damaged);
  ::close(descriptor);
  CHECK(fault_of([&] { Database::at(descriptor + 100, 6); }) == Fault::read_failed);

  const Database in_memory = Database::in_memory(bytes.data(), bytes.size());
  for (const Database* database : {&within, &in_memory}) {
    CHECK(database->probe(database->rules().start()) == Value{Outcome::win, 1, {}});
  }
}

// A host that has a range only after the library has asked for it and has given up.
struct SlowHost {
  static merels_status read(void* context, std::uint64_t offset, void* to, std::size_t size) {
    SlowHost& host = *static_cast<SlowHost*>(context);
    if (host.broken) return MERELS_NO_MEMORY;
    if (!host.fetched.contains({offset, size})) {
      host.wanted.emplace(offset, size);
      return MERELS_NOT_READY;
    }
    host.bytes.copy(static_cast<char*>(to), size, offset);
    return MERELS_OK;
  }

  template <class Call>
  auto until_ready(const Call& call) {
    for (;; fetched.merge(wanted)) {
      try {
        return call();
      } catch (const Error& error) {
        if (error.fault() != Fault::not_ready) throw;
        REQUIRE(!wanted.empty());
        most_at_once = std::max(most_at_once, wanted.size());
      }
    }
  }

  std::string bytes;
  bool broken = false;
  std::set<std::pair<std::uint64_t, std::size_t>> wanted = {};
  std::set<std::pair<std::uint64_t, std::size_t>> fetched = {};
  std::size_t most_at_once = 0;
};

TEST_CASE("a read callback that is not ready at first leads to the same answers") {
  const TempFolder temp;
  SlowHost host = {packed(temp)};
  const auto open = [&] { return Database::through(SlowHost::read, &host, host.bytes.size()); };
  const Database slow = host.until_ready(open);
  const Database whole = Database::in_memory(host.bytes.data(), host.bytes.size());
  const Rules rules = whole.rules();
  Position at = rules.start();
  while (const auto best = whole.best_move(at)) {
    const auto expected = whole.rank_moves(at, Order::pressure);
    const auto moves = host.until_ready([&] { return slow.rank_moves(at, Order::pressure); });
    REQUIRE(std::equal(
        moves.begin(), moves.end(), expected.begin(), expected.end(),
        [](const auto& a, const auto& b) { return a.move == b.move && a.value == b.value; }));
    at = rules.play(at, best->move);
  }
  CHECK(host.most_at_once > 1);

  host.broken = true;
  CHECK(fault_of(open) == Fault::read_failed);
  CHECK(fault_of([] { Database::through(nullptr, nullptr, 100); }) == Fault::bad_input);
}

TEST_CASE("bad input, a missing table, a damaged file and a failed read are told apart") {
  const TempFolder temp;
  CHECK(fault_of([&] { return Database(temp.path()); }) == Fault::missing_table);
  std::filesystem::copy(three_stones(), temp.path());
  std::filesystem::remove(temp / "0-1-3-2.wins.mrl");
  std::filesystem::remove(temp / "0-1-3-2.losses.mrl");
  write_file(temp / "1-1-2-2.wins.mrl", "not a table");
  const Database database(temp.path());
  std::filesystem::remove(temp / "1-2-2-1.wins.mrl");

  const Rules rules = database.rules();
  const auto fault_after = [&](const char* moves) {
    return fault_of([&] { return database.probe(rules.play(rules.start(), moves)); });
  };
  CHECK(fault_after("a1 a1") == Fault::bad_input);
  CHECK(fault_after("a1") == Fault::missing_table);
  CHECK(fault_after("a1 d1") == Fault::damaged);
  CHECK_THAT(merels_error_message(), ContainsSubstring("1-1-2-2.wins.mrl"));
  CHECK(fault_after("a1 d1 g1") == Fault::read_failed);
}

TEST_CASE("the C functions check their arguments") {
  const Rules rules;
  Position position = rules.start();
  std::array<char, 8> text = {};
  CHECK(merels_probe(nullptr, &position, MERELS_DTW, nullptr) == MERELS_BAD_INPUT);
  CHECK(merels_format_position(&rules, &position, text.data(), text.size()) == MERELS_BAD_INPUT);
  const Move slide = {0, 1, 0, 0};
  CHECK(merels_play(&rules, &position, &slide) == MERELS_BAD_INPUT);
  CHECK(position == rules.start());
  position.stones[MERELS_WHITE] = 1 << 24;
  CHECK(fault_of([&] { return rules.format(position); }) == Fault::bad_input);
  position = rules.start();
  position.reserved[0] = 1;
  CHECK(fault_of([&] { return rules.format(position); }) == Fault::bad_input);
}

TEST_CASE("the example in the manual runs") {
  const Result result =
      merels({}, {.shell = "exec '" MERELS_EXAMPLE "' '" + three_stones() + "' 'g7 b4 g4 d3'"});
  CHECK(result.status == 0);
  CHECK_THAT(result.out, StartsWith("win, by g1x"));
}

}  // namespace
}  // namespace merels
