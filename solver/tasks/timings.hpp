// Where a solve's time went.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>

namespace merels {

enum class Stage : std::uint8_t {
  captures,
  conversions,
  dense_passes,
  sparse_passes,
  counting,
  encoding,
  decoding,
  other
};

inline constexpr auto stage_names =
    std::to_array({"captures", "conversions", "dense passes", "sparse passes", "counting",
                   "encoding", "decoding", "other"});

// The time that a step or a solve took, in seconds.
struct Timings {
  std::array<double, stage_names.size()> work = {};  // by stage, summed over all threads

  double& operator[](Stage stage) { return work[static_cast<std::size_t>(stage)]; }
};

class Stopwatch {
 public:
  // Seconds since the last call, or since the start.
  double lap() {
    const auto before = last_;
    last_ = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(last_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace merels
