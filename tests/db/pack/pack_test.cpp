// Compares compact files with the folders that they were packed from.
#include "db/pack/pack.hpp"

#include <random>

#include "db/compact/bulk_codec.hpp"
#include "db/compact/compact_file.hpp"
#include "db/query/database.hpp"
#include "db/query/open.hpp"
#include "db/table/table_writer.hpp"
#include "db/verify/compact_check.hpp"
#include "solver/solve.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

// Solves a game and packs it, leaving out every table that a search can replace.
struct Packed {
  explicit Packed(const Rules& rules) {
    solve({.folder = folder, .rules = rules});
    pack({.from = folder, .to = file, .with_distance = true, .always_store_below = 0});
  }

  TempFolder temp;
  std::filesystem::path folder = temp / "db";
  std::filesystem::path file = temp / "db.mrlz";
};

const Packed& small_game() {
  static const Packed packed({.stones = {4, 3}, .flying = Flying::no});
  return packed;
}

ByteSpan bytes_of(const std::string& text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

void read_everything(const std::string& bytes) {
  const compact::CompactFile file(Source(bytes_of(bytes), "the file"), false);
  for (const compact::Entry& entry : file.entries()) {
    const Table table = file.open(entry.id);
    for (std::size_t block = 0; block < table.block_count(); ++block) {
      static_cast<void>(table.read_block(block));
    }
  }
}

void expect_equal_values(Slot slot_stride) {
  const Database tables(open_store(small_game().folder));
  const Database compact(open_store(small_game().file));
  REQUIRE(compact.store().tables() == tables.store().tables());
  for (const Subspace& subspace : subspaces(tables.rules())) {
    const TableId id = {subspace};
    const Index index(standard_board, subspace.mover_board, subspace.other_board);
    int differences = 0;
#pragma omp parallel for reduction(+ : differences)
    for (Slot slot = 0; slot < index.size(); slot += slot_stride) {
      const Position position = id.position(index.stones(slot));
      differences += compact.value(position) == tables.value(position) ? 0 : 1;
    }
    INFO(to_string(subspace));
    CHECK(differences == 0);
    CHECK(compact.store().summary(id) == tables.store().summary(id));
  }
}

TEST_CASE("the two forms agree throughout a small game") { expect_equal_values(61); }

TEST_CASE("the two forms agree on every position of a small game", "[.slow-ci]") {
  expect_equal_values(1);
}

TEST_CASE("the two forms agree under other rules") {
  const Packed packed(
      GENERATE(Rules{.stones = {3, 3}, .diagonals = true, .move_while_placing = true},
               Rules{.stones = {4, 3},
                     .flying = Flying::no,
                     .mill_stones = MillStones::never,
                     .draw_after = 9},
               parse_rules("--board three --stones 4 --double-mill two --capture may"),
               parse_rules("six-mens --stones 4 --ending-draw-after 5"),
               parse_rules("--board seven --stones 4"), parse_rules("sesotho --stones 3")));
  const Database tables(open_store(packed.folder));
  const Database compact(open_store(packed.file, 1));
  INFO(describe(tables.rules()));
  RandomPositions random(1, tables.rules().board());
  for (const Subspace& subspace : subspaces(tables.rules())) {
    for (int i = 0; i < 20; ++i) {
      Position position = random.next(subspace);
      position.quiet_plies = i % 4;
      REQUIRE(compact.value(position) == tables.value(position));
    }
  }
  CHECK(verify_compact(packed.file, {.sample_size = 20'000}).passed());
}

TEST_CASE("under an ending limit, distances must stay, and the wins of endings are stored") {
  const Packed packed(parse_rules("six-mens --stones 4 --ending-draw-after 5"));
  const std::shared_ptr<const Store> store = open_store(packed.file);
  CHECK(store->depth({{4, 3, 0, 0}, attacker}) == 0);
  CHECK(store->depth({{4, 4, 0, 0}, attacker}) == 1);
  CHECK(error_from([&] {
          pack({.from = packed.folder, .to = packed.temp / "new", .with_distance = false});
        }).fault() == Fault::bad_input);
}

TEST_CASE("a compact file is the same from any number of threads, or from a larger one") {
  const TempFolder temp;
  pack({.from = small_game().folder,
        .to = temp / "one",
        .with_distance = false,
        .max_total = 6,
        .threads = 1});
  pack({.from = small_game().file, .to = temp / "cut", .with_distance = false, .max_total = 6});
  CHECK((read_file(temp / "one") == read_file(temp / "cut")));

  const Database endgames(open_store(temp / "cut"));
  CHECK(endgames.detail() == Metric::outcome);
  const Error error = error_from([&] { return endgames.value(start_position(endgames.rules())); });
  CHECK(error.fault() == Fault::missing_table);
  CHECK_THAT(error.what(), Catch::Matchers::EndsWith(" is not in " + (temp / "cut").string()));
}

TEST_CASE("packing refuses what it lacks, and overwrites no other kind of file") {
  const TempFolder temp;
  solve({.folder = temp / "db",
         .rules = {.flying = Flying::no},
         .detail = Metric::outcome,
         .max_total = 6});
  CHECK(error_from([&] {
          pack({.from = temp / "db", .to = temp / "new", .with_distance = true});
        }).fault() == Fault::missing_table);
  CHECK(!exists(temp / "new"));
  write_file(temp / "notes", "mine");
  CHECK(error_from([&] { pack({.from = temp / "db", .to = temp / "notes"}); }).fault() ==
        Fault::bad_input);
  CHECK(read_file(temp / "notes") == "mine");
}

TEST_CASE("a changed, cut or extended compact file is noticed") {
  const TempFolder temp;
  pack({.from = small_game().file, .to = temp / "cut", .with_distance = true, .max_total = 6});
  const std::string whole = read_file(temp / "cut");
  read_everything(whole);
  const auto fault = [](const std::string& bytes) {
    return error_from([&] { read_everything(bytes); }).fault();
  };
  for (std::size_t at = 0; at < whole.size(); at += at < 300 ? 1 : 97) {
    std::string changed = whole;
    changed[at] ^= 0x10;
    REQUIRE(fault(changed) == Fault::damaged);
    REQUIRE(fault(whole.substr(0, at)) == Fault::damaged);
  }
  CHECK(fault(whole + "x") == Fault::damaged);
}

TEST_CASE("a list with a sound checksum and an unknown kind of table is damage") {
  const Subspace endgame = {3, 3, 0, 0};
  for (const TableId& id :
       {TableId{endgame, Role{2}, Metric::dtw}, {endgame, attacker, Metric{3}}}) {
    const Bytes list = compact::encode_contents({{id}});
    const Error error = error_from([&] { return open_store_in_memory(list); });
    CHECK(error.fault() == Fault::damaged);
    CHECK_THAT(error.what(), Catch::Matchers::EndsWith("a table of an unknown kind"));
  }
}

TEST_CASE("verify finds wrong values in a compact file whose checksums are sound") {
  const TempFolder temp;
  solve({.folder = temp / "db", .rules = {.stones = {3, 3}, .flying = Flying::no}, .max_total = 6});
  pack({.from = temp / "db", .to = temp / "good", .with_distance = false});
  CHECK(verify_compact(temp / "good", {.full = true}).proof == ProofLevel::draws);

  // Rewrite the table with its first nonzero byte of losses cleared.
  const Table losses = Folder(temp / "db").open({{3, 3, 0, 0}, defender});
  BlockDecoder decoder;
  Bytes bits = losses.read_bits(0, decoder);
  *std::find_if(bits.begin(), bits.end(), [](std::uint8_t byte) { return byte != 0; }) = 0;
  BlockRun run;
  run.add(0, BlockEncoder().encode_bits(bits));
  write_table(temp / "db", losses.header(), {&run, 1});
  pack({.from = temp / "db", .to = temp / "bad", .with_distance = false});
  CHECK(!verify_compact(temp / "bad", {.full = true}).mismatches.empty());
}

compact::PatchValues random_values(const compact::Patch& patch, std::mt19937& random) {
  compact::PatchValues values = {patch, all_marked(patch)};
  for (std::uint64_t& row : values.marks) row &= random() * 0x10001;
  values.plies.resize(compact::count_marks(values.marks));
  for (std::uint16_t& each : values.plies)
    each = static_cast<std::uint16_t>(random() % 100 == 0 ? 300 : random() % 9);
  return values;
}

TEST_CASE("a patch has the same text and values alone as among others of any shape") {
  std::mt19937 random(2);
  // The largest weights give logits beyond the ends of the table of probabilities.
  const unsigned spread = GENERATE(21, 255);
  compact::Weights weights(compact::weight_count(Metric::dtc));
  for (std::int8_t& each : weights) each = static_cast<std::int8_t>(random() % spread - spread / 2);
  const compact::Patches patches(standard_board, 5, 4);
  std::vector<compact::PatchValues> values;
  for (int i = 0; i < 100; ++i) {
    const compact::Patch patch = patches[random() % patches.size()];
    values.push_back(i % 10 == 0 ? compact::PatchValues{patch} : random_values(patch, random));
  }
  const std::vector<Bytes> texts = encode_marks(weights, values);
  std::vector<compact::PatchValues> decoded;
  decoded.reserve(values.size());
  for (const compact::PatchValues& each : values) decoded.push_back({each.patch});
  decode_marks(weights, decoded, texts);
  decode_distances(weights, decoded, encode_distances(weights, values));
  for (std::size_t i = 0; i < values.size(); ++i) {
    REQUIRE(compact::encode_marks(weights, {&values[i], 1}).front() == texts[i]);
    REQUIRE(decode_marks(weights, values[i].patch, texts[i]) == values[i].marks);
    REQUIRE(decoded[i].marks == values[i].marks);
    REQUIRE(decoded[i].plies == values[i].plies);
  }
}

// If these checksums change, the compact files that people have can no longer be read.
TEST_CASE("patches are coded as format version 1 says, and decode to what they were") {
  std::mt19937 random(1);
  compact::Weights weights(compact::weight_count(Metric::dtc));
  for (std::int8_t& weight : weights) weight = static_cast<std::int8_t>(random() % 21 - 10);
  const compact::Patches patches(standard_board, 7, 6);
  std::vector<compact::PatchValues> values;
  for (std::uint32_t number = 0; number < patches.size(); number += 9973) {
    values.push_back(random_values(patches[number], random));
  }
  const std::vector<Bytes> of_marks = encode_marks(weights, values);
  const std::vector<Bytes> of_plies = encode_distances(weights, values);
  Bytes block;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto& [patch, marks, plies] = values[i];
    REQUIRE(decode_marks(weights, patch, of_marks[i]) == marks);
    REQUIRE(decode_distances(weights, patch, marks, of_plies[i]) == plies);
    compact::add_to_block(block, of_marks[i]);
    compact::add_to_block(block, of_plies[i]);
  }
  CHECK(patches.size() == 164785);
  CHECK(checksum(block) == 0x26BDF86A2BBE1262);
}

}  // namespace
}  // namespace merels
