// Tests the choice of kernels on Arm.
#include "solver/simd/kernels.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// Without this, the kernel tests could pass on Arm with nothing but the scalar kernels.
TEST_CASE("NEON is the first choice on 64-bit Arm, and only there", "[neon]") {
#ifdef __aarch64__
  CHECK(std::string(choose_kernels("").name) == "neon");
#else
  CHECK_THROWS_WITH(choose_kernels("neon"), ContainsSubstring("not available"));
#endif
}

}  // namespace
}  // namespace merels
