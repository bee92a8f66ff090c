// Checks a certificate that Nine Men's Morris is a draw. It shares no code with the rest of Merels.
//
//     g++ -std=c++20 -O2 -pthread check.cpp -o check && zstd -dc CERTIFICATE | ./check
//
// The certificate (docs/internals/certificate.md) is a set of positions with the "opponent" to
// move. After every move of the opponent, the "prover" must not have lost, and must have a reply
// that wins at once or leads into the set. From inside the set the prover then never has to lose.
// If the start is in the set, Black can be the prover, and if a first move leads into it, so can
// White.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <future>
#include <iostream>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace {

void require(bool condition, const char* failure) {
  if (!condition) throw std::runtime_error(failure);
}

// ---- The rules ----
//
//     0--------1--------2     Point 8 * ring + place is bit number 8 * ring + place of a set.
//     |  8-----9----10  |
//     |  | 16-17-18  |  |     Each line of three is a mill, and joins its middle point to its ends.
//     7-15-23    19-11--3
//     |  | 22-21-20  |  |     The players place their stones and then slide them along the lines.
//     | 14----13----12  |     Closing a mill earns a capture. A player who is to move loses with
//     6--------5--------4     fewer than three stones, or with no move. Endless play is a draw.
using Points = std::uint32_t;
constexpr Points board = 0xFFFFFF;

constexpr Points lowest(Points points) { return points & -points; }

// The points one place clockwise, and one place anticlockwise, on the same ring.
constexpr Points next(Points p) { return (p << 1 & 0xFEFEFE) | (p >> 7 & 0x010101); }
constexpr Points previous(Points p) { return (p >> 1 & 0x7F7F7F) | (p << 7 & 0x808080); }

// The odd places (0xAA) are the middles of the sides, where lines join the rings.
constexpr Points neighbours(Points p) {
  return next(p) | previous(p) | ((p << 8 | p >> 8) & 0xAAAAAA);
}

// The stones in the middle of a mill along a ring, and the stones in a mill across the rings.
constexpr Points middles(Points p) { return p & next(p) & previous(p) & 0xAAAAAA; }
constexpr Points across(Points p) { return (p & p >> 8 & p >> 16 & 0xAA) * 0x010101; }

constexpr Points in_mills(Points p) {
  return middles(p) | next(middles(p)) | previous(middles(p)) | across(p);
}

// A corner lies on two sides of its ring, and any other point on one side and one line across.
constexpr Points in_two_mills(Points p) {
  return (next(middles(p)) & previous(middles(p))) | (middles(p) & across(p));
}

// A stone in a mill may be taken only if all of them are.
constexpr Points takeable(Points stones) {
  return in_mills(stones) == stones ? stones : stones & ~in_mills(stones);
}

// Whether some way to take 0, 1 or 2 of the stones leaves a set that passes the test. The first
// capture can open a mill to the second.
bool any_after_taking(int taken, Points stones, const auto& test) {
  const auto take_one = [](Points from, const auto& then) {
    for (Points victims = takeable(from); victims != 0; victims &= victims - 1) {
      if (then(from ^ lowest(victims))) return true;
    }
    return false;
  };
  if (taken < 2) return taken == 0 ? test(stones) : take_one(stones, test);
  return take_one(stones, [&](Points rest) { return take_one(rest, test); });
}

struct Rules {
  int stones = 0;
  bool flying = false, capture_optional = false, double_mill_takes_two = false;

  // Calls visit(the stones afterwards, the point moved to) for each move, apart from its capture.
  void for_each_move(Points own, int hand, Points empty, const auto& visit) const {
    const auto land = [&](Points others, Points targets) {
      for (; targets != 0; targets &= targets - 1) visit(others | lowest(targets), lowest(targets));
    };
    if (hand > 0) return land(own, empty);
    const bool flies = flying && std::popcount(own) == 3;
    for (Points rest = own; rest != 0; rest &= rest - 1) {
      land(own ^ lowest(rest), flies ? empty : empty & neighbours(lowest(rest)));
    }
  }

  // Calls visit(taken) for each number of the other side's stones that such a move can take.
  void for_each_capture_count(Points own, Points to, int other_stones, const auto& visit) const {
    if ((in_mills(own) & to) == 0) return visit(0);
    const int earned = double_mill_takes_two && (in_two_mills(own) & to) != 0 ? 2 : 1;
    const int most = std::min(earned, other_stones);
    for (int taken = capture_optional ? 0 : most; taken <= most; ++taken) visit(taken);
  }

  void print() const {
    std::cout << "Rules: Nine Men's Morris with " << stones << " stones a side, "
              << (flying ? "with flying at three stones" : "without flying")
              << (capture_optional ? ", with optional captures" : "")
              << (double_mill_takes_two ? ", with two captures for a double mill" : "") << ".\n  "
              << (double_mill_takes_two ? "Each mill " : "One or two mills ")
              << (capture_optional ? "may" : "must")
              << " take one stone, from a mill only if all are in mills.\n"
              << "  The side to move loses with two stones or no move. Endless play is a draw.\n";
  }
};

// ---- Symmetries, and the numbering of positions ----

// Bit 2 of a symmetry reflects, bits 0 and 1 rotate, and bit 3 exchanges the outer and inner ring.
// All 16 map lines to lines, so a position and its images have the same value.
constexpr int image_of_point(int symmetry, int point) {
  const int ring = (symmetry & 8) != 0 ? 2 - point / 8 : point / 8;
  const int place = (symmetry & 4) != 0 ? 8 - point % 8 : point % 8;
  return 8 * ring + (place + 2 * symmetry) % 8;
}

// The tables work on one ring, which is one byte, at a time.
class Tables {
 public:
  Tables() {
    for (Points byte = 0; byte < 256; ++byte) {
      for (int p = 0; p < 24; ++p) {
        const Points bit = byte >> p % 8 & 1;
        for (int s = 0; s < 16; ++s) images_[s][p / 8][byte] |= bit << image_of_point(s, p);
      }
      for (Points subset = 0; subset < 256; ++subset) {
        if ((subset & ~byte) != 0) continue;
        expand_[byte][subsets_of_byte_[byte]] = subset;
        compress_[byte][subset] = subsets_of_byte_[byte]++;
      }
    }
    for (Points set = 0; set <= board; ++set) {
      ranks_[set] = sets_[std::popcount(set)].size();
      sets_[std::popcount(set)].push_back(set);
    }
  }

  [[nodiscard]] Points image(int s, Points p) const {
    return images_[s][0][p & 255] | images_[s][1][p >> 8 & 255] | images_[s][2][p >> 16];
  }

  // How many ways there are to put `size` stones on the `free` points.
  [[nodiscard]] std::uint32_t ways(Points free, int size) const {
    return std::ranges::lower_bound(sets_[size], 1U << std::popcount(free)) - sets_[size].begin();
  }

  // Deletes the bits that are not free, and ranks what is left among the numbers of as many bits.
  [[nodiscard]] std::uint32_t rank(Points free, Points stones) const {
    const auto ring = [&](int at) { return compress_[free >> at & 255][stones >> at & 255]; };
    const Points inner_two = ring(16) * subsets_of_byte_[free >> 8 & 255] + ring(8);
    return ranks_[inner_two * subsets_of_byte_[free & 255] + ring(0)];
  }

  [[nodiscard]] Points unrank(Points free, int size, std::uint32_t rank) const {
    Points stones = 0;
    for (Points shift = 0, rest = sets_[size][rank]; shift < 24; shift += 8) {
      const Points ring = free >> shift & 255;
      stones |= expand_[ring][rest & (subsets_of_byte_[ring] - 1)] << shift;
      rest >>= std::countr_zero(subsets_of_byte_[ring]);
    }
    return stones;
  }

 private:
  std::array<std::array<std::array<Points, 256>, 3>, 16> images_ = {};
  std::array<Points, 256> subsets_of_byte_ = {};
  std::array<std::array<std::uint8_t, 256>, 256> compress_ = {};  // (0b1010, 0b1000) gives 0b10
  std::array<std::array<std::uint8_t, 256>, 256> expand_ = {};    // the inverse
  std::vector<std::uint32_t> ranks_ = std::vector<std::uint32_t>(board + 1);
  std::array<std::vector<Points>, 25> sets_;  // by size, in ascending order
};

// ---- The certificate ----

// All of a position but where the opponent's stones stand.
struct Key {
  int hand = 0, opponent_hand = 0, opponent_stones = 0;
  Points own = 0;  // the prover's stones on the board
  [[nodiscard]] int own_total() const { return hand + std::popcount(own); }
  [[nodiscard]] int opponent_total() const { return opponent_hand + opponent_stones; }
  std::strong_ordering operator<=>(const Key&) const = default;
};

using Bitmap = std::vector<std::uint8_t>;
bool has(const Bitmap& bits, std::uint32_t rank) { return (bits[rank / 8] >> rank % 8 & 1) != 0; }

int read_byte() {
  const int byte = std::getchar();
  require(byte >= 0, "the certificate is empty or cut short");
  return byte;
}

Rules read_header() {
  for (const char byte : std::string("MRLSDRAW")) {
    require(read_byte() == byte, "this is not an uncompressed certificate");
  }
  const int version = read_byte();
  require(version == 1 || version == 2, "the certificate's version is neither 1 nor 2");
  const auto read_rule = [](int least, int most) {
    const int byte = read_byte();
    require(byte >= least && byte <= most, "the certificate names unknown rules");
    return byte;
  };
  const auto is_on = [&](int since) { return version >= since && read_rule(0, 1) == 1; };
  return {read_rule(3, 12), is_on(1), is_on(2), is_on(2)};
}

class Checker {
 public:
  Checker() : rules_(read_header()) {
    const int stones = rules_.stones;
    std::uint64_t memory = 0;
    for (int hand = read_byte(); hand != 255; hand = read_byte()) {
      Key key = {hand, read_byte(), read_byte()};
      for (const int shift : {0, 8, 16}) key.own |= read_byte() << shift;
      require(key.own_total() <= stones && key.opponent_total() <= stones, "too many stones");
      const std::uint32_t ways = tables_.ways(board & ~key.own, key.opponent_stones);
      memory += ways / 8 + 128;
      require(memory < 3'500'000'000, "the certificate would take more than 3.5 GB");
      Bitmap bits((ways + 7) / 8);
      for (std::uint8_t& byte : bits) byte = read_byte();
      require(ways % 8 == 0 || bits.back() >> ways % 8 == 0, "a bitmap has bits beyond its end");
      require(set_.emplace(key, std::move(bits)).second, "a record occurs twice");
    }
    require(std::getchar() == EOF, "more bytes follow the end of the certificate");
  }

  // Prints the verdict. Throws unless the set proves the draw.
  void prove_draw() const {
    const auto start = set_.find({rules_.stones, rules_.stones, 0, 0});
    require(start != set_.end() && has(start->second, 0), "the start is not in the set");
    check_replies({rules_.stones, rules_.stones, 0, 0}, {Points{0}});  // White's first move

    // Each of n threads takes every n-th record.
    const std::size_t threads = std::max(1U, std::thread::hardware_concurrency());
    const auto work = [&](std::size_t skipped) {
      std::uint64_t positions = 0;
      for (const auto& [key, bits] : set_) {
        if (skipped++ % threads == 0) positions += check_record(key, bits);
      }
      return positions;
    };
    std::vector<std::future<std::uint64_t>> results(threads);
    for (std::size_t i = 0; i < threads; ++i) results[i] = std::async(std::launch::async, work, i);
    std::uint64_t positions = 0;
    for (auto& result : results) positions += result.get();
    std::cout << "Proved: from the start, neither White nor Black can force a win: it is a draw.\n";
    rules_.print();
    std::cout << "Checked: every move from " << positions << " positions.\n";
  }

 private:
  // Makes every move of the opponent from every position of a record, and counts the positions.
  [[nodiscard]] std::uint32_t check_record(Key key, const Bitmap& bits) const {
    const Points free = board & ~key.own;
    const int placed = key.opponent_hand > 0 ? 1 : 0;
    Key after = {key.hand, key.opponent_hand - placed, key.opponent_stones + placed, key.own};
    // The opposing stones after a move, by the number of stones that it takes.
    std::array<std::vector<Points>, 3> reached;
    std::vector<bool> listed(3 * std::size_t{tables_.ways(free, after.opponent_stones)});
    const int own_stones = std::popcount(key.own);
    std::uint32_t positions = 0;
    for (std::uint32_t rank = 0; rank < 8 * bits.size(); ++rank) {
      if (!has(bits, rank)) continue;
      ++positions;
      const Points stones = tables_.unrank(free, key.opponent_stones, rank);
      rules_.for_each_move(stones, key.opponent_hand, free & ~stones, [&](Points moved, Points to) {
        rules_.for_each_capture_count(moved, to, own_stones, [&](int taken) {
          auto seen = listed[3 * std::size_t{tables_.rank(free, moved)} + taken];
          if (!seen) reached[taken].push_back(moved);
          seen = true;
        });
      });
    }
    for (int taken = 0; taken < 3; ++taken) {
      if (reached[taken].empty()) continue;
      std::set<Points> checked;  // Two stones can often be taken in either order.
      any_after_taking(taken, key.own, [&](Points rest) {
        after.own = rest;
        if (checked.insert(rest).second) check_replies(after, reached[taken]);
        return false;  // Every way must be checked.
      });
    }
    return positions;
  }

  // The prover is to move. Each reply strikes off the opposing stones against which it is good.
  void check_replies(Key key, std::vector<Points> open) const {
    require(key.own_total() >= 3, "the opponent can take the prover down to two stones");
    rules_.for_each_move(key.own, key.hand, board & ~key.own, [&](Points own, Points to) {
      rules_.for_each_capture_count(own, to, key.opponent_stones, [&](int taken) {
        const int hand = std::max(key.hand - 1, 0);
        const Key after = {hand, key.opponent_hand, key.opponent_stones - taken, own};
        const auto legal = [&](Points stones) { return (stones & to) == 0; };
        if (after.opponent_total() < 3) std::erase_if(open, legal);  // The reply wins at once.
        if (!open.empty()) strike_off(open, after, to, taken);
      });
    });
    require(open.empty(), "after a move of the opponent, no reply leads back into the set");
  }

  // Removes the opposing stones against which a move to `to` is legal and leads into the set.
  void strike_off(std::vector<Points>& open, Key after, Points to, int taken) const {
    const Points own = after.own;
    for (int s = 0; s < 16; ++s) after.own = std::min(after.own, tables_.image(s, own));
    const auto record = set_.find(after);
    if (record == set_.end()) return;
    for (int s = 0; s < 16; ++s) {
      if (tables_.image(s, own) != after.own) continue;
      const auto in_set = [&](Points stones) {
        return has(record->second, tables_.rank(board & ~after.own, tables_.image(s, stones)));
      };
      std::erase_if(open, [&](Points stones) {
        if ((stones & to) != 0) return false;
        // Most replies take nothing, and are quicker without the call.
        return taken == 0 ? in_set(stones) : any_after_taking(taken, stones, in_set);
      });
    }
  }

  Tables tables_;
  Rules rules_;
  std::map<Key, Bitmap> set_;
};

}  // namespace

int main() try {
  Checker().prove_draw();
  return 0;
} catch (const std::exception& failure) {
  std::cout << "Not proved: " << failure.what() << ".\n";
  return 1;
}
