// How a solve copes with little memory, with work that is partly done, and with bad options.
#include "solver/solve.hpp"

#include <climits>
#include <filesystem>
#include <random>

#include "db/table/folder.hpp"
#include "solver/retrograde/distance_recorder.hpp"
#include "solver/schedule/memory.hpp"
#include "solver/tables/encode.hpp"
#include "tests/solver/databases.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"

namespace merels {
namespace {

constexpr Rules small_game = {.stones = {4, 4}, .flying = Flying::no};

// Changes the last block of each, which a check of the header and the index would not see.
void damage_work_files(const std::filesystem::path& folder) {
  auto files = files_in(folder / "merels-drafts");
  std::erase_if(files, [](const auto& file) { return !parse_file_name(file.first); });
  REQUIRE_FALSE(files.empty());
  for (auto& [name, bytes] : files) {
    bytes.back() ^= 1;
    write_file(folder / "merels-drafts" / name, bytes);
  }
}

TEST_CASE("the tables are the same however the solve went") {
  static const auto expected = [] {
    const TempFolder folder;
    solve({folder.path(), small_game, Metric::dtw});
    return files_in(folder.path());
  }();
  const TempFolder folder;
  SolveOptions options = {folder.path(), small_game, Metric::dtw, {}, 4};

  SECTION("in the least memory that works, and not in less") {
    const std::uint64_t least = estimate_of(options).memory_needed;
    options.memory = least - 1;
    const Error refusal = error_from([&] { solve(options); });
    CHECK_THAT(refusal.what(), ContainsSubstring("the limit is"));
    CHECK(refusal.remedy() == Remedy::raise_memory_limit);
    CHECK(files_in(folder.path()).empty());
    options.memory = least;
    CHECK(solve(options)[Stage::decoding] > 0);
  }
  SECTION("stopped again and again") {
    int steps = 0;
    const auto stop_sometimes = [&](double, const Subspace&) {
      if (++steps % 20 == 0) throw Stop();
    };
    for (int stops = 0; stops < 3; ++stops)
      CHECK_THROWS_AS(solve(options, {{}, stop_sometimes}), Stop);
    solve(options);
  }
  SECTION("stopped by its flag, in the middle of other threads' steps") {
    std::atomic<bool> stop = false;
    int steps = 0;
    const auto stop_sometimes = [&](double, const Subspace&) {
      if (++steps % 20 == 0) stop = true;
    };
    options.stop = &stop;
    for (int stops = 0; stops < 3; ++stops, stop = false) {
      CHECK_THROWS_WITH(solve(options, {{}, stop_sometimes}), "the solve was stopped");
    }
    solve(options);
  }
  SECTION("with damage within its work files") {
    options.step_range = {1, INT_MAX};  // which leaves all work files behind
    solve(options);
    damage_work_files(folder.path());
    for (const TableId& id : all_tables(small_game, Metric::dtw)) {
      if (id.metric != Metric::dtw || id.mover != defender) continue;
      REQUIRE(std::filesystem::remove(folder / file_name(id)));
    }
    const bool as_job = GENERATE(false, true);
    if (as_job) solve(options);
    options.step_range.reset();
    solve(options);
  }
  SECTION("with tables lost at random") {
    std::mt19937 random(7);
    for (const auto& [name, bytes] : expected) {
      if (random() % 8 != 0) write_file(folder / name, bytes);
    }
    solve(options);
  }
  CHECK((files_in(folder.path()) == expected));
  CHECK(estimate_of(options).tables_missing == 0);
}

TEST_CASE("a loop takes no further item once it is stopped") {
  std::atomic<bool> stop = false;
  int last = 0;
  const auto work = [&](int item) { stop = (last = item) == 5; };
  CHECK_THROWS_AS(TaskLoop(&stop).for_each(Stage::other, 1000, work), Error);
  CHECK(last == 5);
}

TEST_CASE("the default memory always has a margin, and never jumps") {
  constexpr std::uint64_t step = 10'000'000;
  for (std::uint64_t needed = step; needed < 2000 * step; needed += step) {
    CAPTURE(needed);
    REQUIRE(modest_memory(needed) >= needed + 20 * step);
    REQUIRE(modest_memory(needed) >= modest_memory(needed - step));
    REQUIRE(modest_memory(needed) <= modest_memory(needed - step) + 2 * step);
  }
}

TEST_CASE("distances to the end fit in 4 GB, and take more only where half the memory stays free") {
  const Rules rules = GENERATE(Rules(), Rules{.double_mill_takes_two = true});
  const std::vector<Step> steps = make_plan(rules, Metric::dtw, {}, Access::sole).steps;
  constexpr std::uint64_t gigabyte = 1'000'000'000;
  const SolveMemory memory(rules, steps, 2);
  CHECK(memory.needed() < 4 * gigabyte);
  CHECK(memory.default_limit(7 * gigabyte) < 4'200'000'000);
  CHECK(SolveMemory(rules, steps, 16).default_limit(7 * gigabyte) < 4'500'000'000);
  CHECK(memory.default_limit(20 * gigabyte) == 10 * gigabyte);
  CHECK(memory.default_limit(1000 * gigabyte) < 16 * gigabyte);
}

TEST_CASE("options that cannot work are refused") {
  const TempFolder folder;
  const auto refusal = [](const SolveOptions& options) {
    const Error error = error_from([&] { solve(options); });
    CHECK(error.fault() == Fault::bad_input);
    return std::string(error.what());
  };
  const auto mentions = [](const std::string& text, const char* part) {
    return text.find(part) != std::string::npos;
  };
  CHECK(mentions(refusal({folder.path(), {.draw_after = 50}, Metric::dtw}), "no-progress limit"));
  CHECK(mentions(refusal({.folder = folder.path(), .max_total = 5}), "at least 6"));
  CHECK(mentions(refusal({.folder = folder.path(), .simd = "mmx"}), "'mmx'"));
}

TEST_CASE("a dtc over 255 is stored whole") {
  SolverContext context({}, choose_kernels(""), 1);
  TaskLoop tasks;
  const Layout& layout = context.layout({3, 3});
  DtcRecorder recorder(context, layout, defender, nullptr);
  Plane lost = context.uniform_plane(tasks, layout.counts(), CellWidth::bit, Uniformity::zeros);
  const Distances distances = {0, 2, 254, 255, 256, 510, 700};
  std::vector<Cell> cells;
  for (int iteration = 0; iteration <= distances.back(); ++iteration) {
    recorder.begin(iteration);
    if (iteration != distances[cells.size()]) continue;
    // Slots with no copies, in rising order.
    Slot slot = cells.empty() ? 0 : layout.index().slot(cells.back()) + 1;
    while (!layout.index().is_only_cell(layout.index().cell(slot))) ++slot;
    cells.push_back(layout.index().cell(slot));
    recorder.note(std::span(cells).last(1));
    lost.set(layout.bit(cells.back()));
    lost.set_uniformity(cells.back().matrix, Uniformity::mixed);
  }

  const Blocks blocks = encode_distances(context.kernels(), tasks, recorder.losses(), lost);
  CHECK(BlockDecoder().decode_numbers(blocks.front().bytes(), 100) == distances);
  CHECK(recorder.summary().counts.size() == 701);
}

}  // namespace
}  // namespace merels
