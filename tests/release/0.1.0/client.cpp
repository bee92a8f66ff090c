// Uses every public name of merels.hpp, and prints the results. Run it among the databases.
#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <merels.hpp>

#define SHOW(expression) show(#expression, (expression))

namespace {

using merels::Detail;
using merels::Fault;
using merels::Order;
using merels::Outcome;

void show(const char* name, const std::string& text) {
  std::printf("%s = %s\n", name, text.c_str());
}

void show(const char* name, const merels::Value& value) {
  std::printf("%s = %s %d %d\n", name, to_string(value.outcome).c_str(), value.dtc.value_or(-1),
              value.dtw.value_or(-1));
}

template <class Number>
void show(const char* name, Number number) {
  show(name, std::to_string(static_cast<long>(number)));
}

void look_up(const merels::Database& database) {
  const merels::Rules rules = database.rules();
  const merels::Position threatened = rules.play(rules.start(), "g7 b4 g4");
  SHOW(rules.name());
  SHOW(database.detail());
  SHOW(merels_database_detail(database.handle()));
  SHOW(database.probe(threatened));
  SHOW(database.probe(threatened, Detail::outcome).outcome);
  SHOW(database.probe(threatened) == database.probe_batch({threatened}).at(0));
  SHOW(database.probe(threatened) != database.probe_batch({rules.start()}, Detail::dtc).at(0));
  SHOW(database.keeping_moves(threatened).size());
  SHOW(database.rank_moves(threatened).at(0).value);
  SHOW(database.rank_moves(threatened, Order::pressure, Detail::dtc).size());
  const merels::Position won = rules.play(threatened, "d3");
  const merels::RankedMove best = database.best_move(won, Order::plain).value();
  SHOW(best.move.to);
  SHOW(best.ends_game);
  SHOW(database.best_move(rules.play(won, best.move)).has_value());
}

void play() {
  const merels::Rules rules;
  const merels::Position position = rules.parse_position("w:wa7,d7:bd6,f4:3");
  const merels::Move move = rules.parse_move(position, "g7xf4");
  SHOW(merels::Rules("lasker").stones[0]);
  SHOW(merels::Rules(static_cast<const merels_rules&>(rules)).name());
  SHOW(rules.format(position, move));
  SHOW(rules.format(rules.play(position, move)));
  SHOW(rules.count_moves(position));
  SHOW(rules.legal_moves(position).size());
  SHOW(rules.play(position, move) == rules.play(position, "g7xf4"));
  SHOW(position != rules.start());
  SHOW(move == rules.parse_move(position, "g7xf4"));
  SHOW(move != rules.parse_move(position, "g7xd6"));
}

}  // namespace

int main() try {
  for (const Fault fault : {Fault::bad_input, Fault::missing_table, Fault::damaged,
                            Fault::read_failed, Fault::no_memory})
    SHOW(fault);
  for (const Outcome outcome : {Outcome::unknown, Outcome::loss, Outcome::draw, Outcome::win}) {
    SHOW(outcome);
    SHOW(merels::to_string(outcome));
  }
  for (const Detail detail : {Detail::outcome, Detail::dtc, Detail::dtw}) SHOW(detail);
  for (const Order order : {Order::plain, Order::pressure}) SHOW(order);
  SHOW(merels::Error(Fault::damaged, "why").fault());
  play();

  const merels::Options options = {};
  look_up(merels::Database("end", options));
  const int descriptor = open("end.mrlz", O_RDONLY);
  std::vector<char> bytes(std::filesystem::file_size("end.mrlz"));
  SHOW(read(descriptor, bytes.data(), bytes.size()));
  look_up(merels::Database::in_memory(bytes.data(), bytes.size()));
  look_up(merels::Database::at(descriptor, 0));
  close(descriptor);

  const merels::Database partial("partial");
  try {
    SHOW(partial.probe(partial.rules().start()));
  } catch (const merels::Error& error) {
    SHOW(error.fault());
  }
} catch (const std::runtime_error& error) {
  std::puts(error.what());
  return 1;
}
