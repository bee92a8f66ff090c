// How long searches of one subspace take on one thread, beside decoding the tables that they read.
#include "tools/bench/sampling.hpp"

#include <climits>
#include <ctime>

#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "study/search/find/finder.hpp"

namespace merels {
namespace {

void print_processor_time(std::string_view what, const std::function<std::uint64_t()>& work) {
  const std::clock_t began = std::clock();
  const std::uint64_t number = work();
  const double seconds = static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC;
  fmt::print("{:<44} {:7.3f} s {:>12}\n", what, seconds, number);
}

// Decodes a table, and returns the number of its slots.
std::uint64_t decode(const Folder& folder, const TableId& id) {
  const TableScan table(folder, id);
  BlockDecoder decoder;
  std::uint64_t slots = 0;
  for (std::size_t block = 0; block < table.block_count(); ++block) {
    slots += table.read(block, decoder).size();
  }
  return slots;
}

int run(const std::vector<std::string>& arguments) {
  const Database database(open_store(arguments[0], label_cache_bytes));
  const Subspace subspace = *subspaces_named(database.rules(), arguments.at(1)).begin();
  const DistanceRange rare = {Metric::dtc, std::stoi(arguments.at(2)), INT_MAX};

  const auto time_decoding = [&](std::string_view what, const std::vector<TableId>& tables) {
    if (database.store().is_compact()) return;
    const Folder folder(arguments[0]);
    print_processor_time(what, [&] {
      std::uint64_t slots = 0;
      for (const TableId& id : tables) slots += decode(folder, id);
      return slots;
    });
  };
  // The summaries would give the count for values alone, so those positions are listed.
  const auto time_search = [&](std::string_view what, FindQuery query) {
    const bool by_values = !query.zugzwang && query.pattern.points() == 0;
    query.filter.subspaces = {subspace};
    prepare_query(database, query);
    print_processor_time(what, [&] {
      std::uint64_t matches = 0;
      for (MatchCursor cursor(database, query, on_this_thread); !cursor.done();) {
        matches += by_values ? cursor.next().size() : cursor.count_next();
      }
      return matches;
    });
  };

  const Subspace passed = subspace.after(0, 0);
  time_decoding("decode the wins", {{subspace, attacker}});
  time_search("list the wins", {{.outcome = Outcome::win}});
  time_decoding("decode the losses with their dtc", {{subspace, defender, Metric::dtc}});
  time_search("list the long losses", {{.outcome = Outcome::loss, .distance = rare}});
  time_decoding("decode the opponent's losses with their dtc", {{passed, defender, Metric::dtc}});
  time_search("list the long wins", {{.outcome = Outcome::win, .distance = rare}});
  time_decoding(
      "decode both sides' outcomes",
      {{subspace, attacker}, {subspace, defender}, {passed, attacker}, {passed, defender}});
  time_search("count the zugzwangs", {.zugzwang = true});
  FindQuery with_pattern;
  with_pattern.filter.outcome = Outcome::loss;
  with_pattern.pattern = {parse_points("a7,d7"), parse_points("d6"), parse_points("g7")};
  time_search("count the losses with a pattern", with_pattern);
  return 0;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc}, "bench_find DB SUBSPACE LEAST_DTC",
                               merels::run);
}
