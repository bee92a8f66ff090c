// Table files: their names, writing and reading them, and every way in which one can be wrong.
#include "db/table/table.hpp"

#include <sys/stat.h>

#include "db/table/folder.hpp"
#include "db/table/table_writer.hpp"
#include "study/search/sample/random_positions.hpp"
#include "system/atomic_file.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

// Rules in which no field has its default value.
constexpr Rules odd_rules = {{5, 7}, Flying::no, true, MillStones::always, true, true, true, 300};
constexpr TableId small_table = {{1, 1, 3, 3}, defender};

TableHeader header_for(const TableId& id, const Rules& rules = odd_rules) {
  const auto [attackers, defenders] = id.board_counts();
  return {rules,
          id,
          SlotFinder(standard_board, attackers, defenders).size(),
          {{{160, 10}, {32, 3}}, {0x100, 0x800000}}};
}

// Writes an outcome table of random bits, in a run for each block, and returns the blocks.
std::vector<Bytes> write_outcomes(const fs::path& folder, const TableHeader& header) {
  RandomPositions random;
  BlockEncoder encoder;
  const Slot step = slots_per_block(Metric::outcome);
  std::vector<Bytes> blocks;
  std::vector<BlockRun> runs;
  for (std::size_t block = 0; block < block_count(header); ++block) {
    Bytes& bits = blocks.emplace_back(std::min(step, header.slots - block * step) / 8);
    for (std::uint8_t& byte : bits) byte = static_cast<std::uint8_t>(random.below(256));
    runs.emplace_back().add(block, encoder.encode_bits(bits));
  }
  write_table(folder, header, runs);
  return blocks;
}

// Writes a distance table of one block.
void write_numbers(const fs::path& folder, const TableId& id, const Distances& numbers) {
  Bytes low;
  Bytes high;
  for (const std::uint16_t number : numbers) {
    low.push_back(static_cast<std::uint8_t>(number));
    high.push_back(static_cast<std::uint8_t>(number >> 8));
  }
  std::array<BlockRun, 1> runs;
  runs[0].add(0, BlockEncoder().encode_numbers(low, high));
  write_table(folder, header_for(id), runs);
}

// Reading the whole of an outcome table must fail with a message that names it.
std::string complaint(const fs::path& folder, const TableId& id = small_table,
                      Fault fault = Fault::damaged) {
  const Error error = error_from([&] {
    const Table table = Folder(folder).open(id);
    BlockDecoder decoder;
    for (std::size_t block = 0; block < table.block_count(); ++block) {
      std::ignore = table.read_bits(block, decoder);
    }
  });
  CHECK(error.fault() == fault);
  if (fault != Fault::missing_table) CHECK_THAT(error.what(), ContainsSubstring(file_name(id)));
  return error.what();
}

TEST_CASE("a table's name says which it is") {
  CHECK(file_name({{8, 7, 1, 0}}) == "8-7-1-0.wins.mrl");
  CHECK(file_name({{12, 3, 0, 0}, defender, Metric::dtc}) == "12-3-0-0.losses-dtc.mrl");
  for (const TableId& id : all_tables({.stones = {4, 12}}, Metric::dtw)) {
    REQUIRE(parse_file_name(file_name(id)) == id);
  }
  for (const char* name : {"", "3", "3-3-0-0", "3-3-0-0.wins.mrl.partial", "03-3-0-0.wins.mrl",
                           "13-3-0-0.wins.mrl", "-3-3-0-0.wins.mrl", "3-3-0.wins.mrl", "README"}) {
    CHECK_FALSE(parse_file_name(name));
  }
}

TEST_CASE("there are dtc tables only where the mover can slide") {
  CHECK(all_tables({}, Metric::outcome).size() == 2 * 546);
  CHECK(all_tables({}, Metric::dtc).size() == 2 * (546 + 49));
  CHECK(all_tables({}, Metric::dtw).size() == 2 * (546 + 49 + 546));
}

TEST_CASE("an outcome table reads back as it was written") {
  const TempFolder folder;
  const TableHeader header = header_for({{4, 3, 0, 1}, defender});
  const std::vector<Bytes> blocks = write_outcomes(folder.path(), header);
  REQUIRE(blocks.size() > 1);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);

  const Table table = Folder(folder.path()).open(header.id);
  CHECK(table.header().rules == odd_rules);
  CHECK(table.header().summary == header.summary);
  CHECK(table.header().summary.total() == Count{192, 13});
  BlockDecoder decoder;
  std::vector<Bytes> read(table.block_count());
  for (std::size_t block = 0; block < read.size(); ++block) {
    read[block] = table.read_bits(block, decoder);
  }
  CHECK((read == blocks));
  CHECK_THROWS_AS(table.read_bits(blocks.size(), decoder), Error);
}

TEST_CASE("distances read back, also beyond 255") {
  const TempFolder folder;
  BlockDecoder decoder;
  const Bytes three_marks = {0b1001, 0, 0b10000};
  const auto round_trip = [&](Metric metric, const Distances& numbers, const Bytes& marks) {
    const TableId id = {small_table.subspace, defender, metric};
    write_numbers(folder.path(), id, numbers);
    return open_table(folder.path(), odd_rules, id).read_distances(0, marks, decoder);
  };
  CHECK(round_trip(Metric::dtc, {0, 255, 7}, three_marks) == Distances{0, 255, 7});
  CHECK(round_trip(Metric::dtc, {256, 1, 65535}, three_marks) == Distances{256, 1, 65535});
  CHECK(round_trip(Metric::dtc, {}, {0, 0}).empty());
  // Distances to the end are stored in moves.
  CHECK(round_trip(Metric::dtw, {0, 165, 300}, three_marks) == Distances{0, 330, 600});
  CHECK_THROWS_WITH(round_trip(Metric::dtc, {1, 2}, three_marks),
                    ContainsSubstring("losses-dtc.mrl") && ContainsSubstring("outcome table"));
}

TEST_CASE("a distance block finds its marks within an outcome block") {
  const std::size_t size = slots_per_block(Metric::dtc) / 8;
  const std::size_t parts = slots_per_block(Metric::outcome) / slots_per_block(Metric::dtc);
  const Bytes last_block((parts - 1) * size + 11, 0b101);
  CHECK(outcome_block_of(2 * parts - 1) == 1);
  CHECK(outcome_block_of(2 * parts) == 2);
  CHECK(marks_of(parts, last_block).data() == last_block.data());
  CHECK(count_marks(marks_of(2 * parts - 1, last_block)) == 22);
}

TEST_CASE("whatever is wrong with a file, the error names it") {
  const TempFolder folder;
  const fs::path path = folder / file_name(small_table);
  write_outcomes(folder.path(), header_for(small_table));
  const std::string whole = read_file(path);
  const auto complaint_about = [&](const std::string& contents) {
    fs::remove(path);  // some file systems flush a file that is overwritten
    write_file(path, contents);
    return complaint(folder.path());
  };

  SECTION("cut short anywhere, or too long") {
    for (std::size_t size = 0; size < whole.size(); ++size) {
      CHECK_THAT(complaint_about(whole.substr(0, size)), ContainsSubstring("truncated"));
    }
    CHECK_THAT(complaint_about(whole + '\0'), ContainsSubstring("goes on after"));
  }
  SECTION("any bit altered") {
    for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
      INFO("bit " << bit);
      std::string altered = whole;
      altered[bit / 8] = static_cast<char>(altered[bit / 8] ^ 1 << bit % 8);
      complaint_about(altered);
    }
  }
  SECTION("foreign") {
    CHECK_THAT(complaint_about("a7,d7,g7\n"), ContainsSubstring("not a Merels table"));
  }
  SECTION("newer") {
    std::string newer = whole;
    ++newer[8];
    CHECK_THAT(complaint_about(newer), ContainsSubstring("newer Merels"));
  }
  SECTION("renamed") {
    const TableId other = {small_table.subspace, attacker};
    fs::rename(path, folder / file_name(other));
    CHECK_THAT(complaint(folder.path(), other), ContainsSubstring(file_name(small_table)));
  }
  SECTION("made for other rules") {
    const TableId other = {{2, 1, 3, 3}};
    write_outcomes(folder.path(), header_for(other, Rules()));
    CHECK_THAT(complaint(folder.path(), other),
               ContainsSubstring("'standard'") && ContainsSubstring(file_name(small_table)));
  }
  SECTION("a pipe") {
    fs::remove(path);
    REQUIRE(::mkfifo(path.c_str(), 0600) == 0);
    complaint(folder.path());
  }
  SECTION("a folder") {
    fs::remove(path);
    fs::create_directories(path / "not-empty");
    complaint(folder.path(), small_table, Fault::system);
  }
}

TEST_CASE("right checksums do not save a table that makes no sense") {
  const TempFolder folder;
  TableHeader header = header_for(small_table);
  SECTION("too many slots") { header.slots += 8; }
  SECTION("too many stones") { header.rules.stones[white] = 13; }
  SECTION("two stones on one point") { header.summary.example = {1, 1}; }
  write_outcomes(folder.path(), header);
  complaint(folder.path());
}

TEST_CASE("a block with a right checksum must still decode to its size") {
  const TempFolder folder;
  const Bytes junk(4096, 1);
  BlockEncoder encoder;
  std::array<BlockRun, 1> runs;
  runs[0].add(0, GENERATE(false, true) ? encoder.encode_bits(junk) : ByteSpan(junk));
  write_table(folder.path(), header_for(small_table), runs);
  CHECK_THAT(complaint(folder.path()), ContainsSubstring("cannot be decoded"));
}

TEST_CASE("the error for a missing table names its folder and no command") {
  const TempFolder parent;
  const fs::path path = parent / "Ann's tables";
  CHECK(Folder(path).tables().empty());

  const TableId wanted = {{4, 3, 0, 0}, defender, Metric::dtw};
  write_file(path / (file_name(wanted) + partial_ending), "half");
  write_outcomes(path, header_for(small_table, {.stones = {5, 5}}));
  CHECK(Folder(path).tables() == std::set{small_table});
  CHECK(complaint(path, wanted, Fault::missing_table) ==
        "the dtw table for 4 stones against 3 is not in " + path.string());
}

TEST_CASE("a table that cannot be put in place leaves nothing behind") {
  const TempFolder folder;
  fs::create_directory(folder / file_name(small_table));
  const Error error = error_from([&] { write_outcomes(folder.path(), header_for(small_table)); });
  CHECK(error.fault() == Fault::system);
  CHECK_THAT(error.what(), ContainsSubstring(file_name(small_table)));
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

}  // namespace
}  // namespace merels
