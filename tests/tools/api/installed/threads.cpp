// Probes each database from many threads through a tiny cache, for ThreadSanitizer to watch.
#include <future>
#include <iostream>
#include <merels_arrays.hpp>
#include <random>

namespace {

// The values met in some random games.
std::vector<merels::Value> wander(const merels::Database& database, unsigned seed) {
  const merels::Rules rules = database.rules();
  std::mt19937 random(seed);
  std::vector<merels::Value> values;
  for (merels::Position position = rules.start(); values.size() < 150;) {
    values.push_back(database.probe(position));
    const std::vector<merels::Move> moves = rules.legal_moves(position);
    const bool over = moves.empty() || position.quiet_plies > 20;
    position = over ? rules.start() : rules.play(position, moves[random() % moves.size()]);
  }
  return values;
}

bool threads_agree(const char* path) {
  merels::Options tiny = {};
  tiny.cache_bytes = 200'000;
  const merels::Database shared(path, tiny);
  std::vector<std::future<std::vector<merels::Value>>> threads;
  for (unsigned seed = 0; seed < 8; ++seed) {
    threads.push_back(std::async(std::launch::async, wander, std::cref(shared), seed / 2));
  }
  const merels::Database alone(path);
  for (unsigned seed = 0; seed < 8; ++seed) {
    if (threads[seed].get() != wander(alone, seed / 2)) return false;
  }
  // The library's own threads share the cache too.
  std::vector<merels::Position> positions = {alone.rules().start()};
  for (int ply = 0; ply < 2; ++ply)
    positions = play(alone, positions, move_values(alone, positions));
  return with_threads(shared, 4).probe_batch(positions) == alone.probe_batch(positions);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    for (int i = 1; i < argc; ++i) {
      if (!threads_agree(argv[i])) throw std::runtime_error("the threads disagree");
    }
    return argc > 1 ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}
