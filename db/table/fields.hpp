// Reads and writes the fields that the headers of table files and compact files share.
#pragma once

#include <array>

#include "db/index/table_id.hpp"
#include "system/require.hpp"
#include "system/source.hpp"

namespace merels {

inline constexpr std::uint32_t format_version = 1;

using Magic = std::array<std::uint8_t, 8>;

// Appends a little-endian number.
template <class Number>
void put(Bytes& bytes, Number number, int size) {
  for (int i = 0; i < size; ++i) {
    bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(number) >> 8 * i));
  }
}

// Reads little-endian numbers one after another.
class Fields {
 public:
  explicit Fields(ByteSpan bytes) : rest_(bytes) {}

  template <class Number = std::uint64_t>
  Number take(int size) {
    MERELS_REQUIRE(size <= 8 && size <= std::ssize(rest_));
    std::uint64_t number = 0;
    for (int i = 0; i < size; ++i) number |= std::uint64_t{rest_[i]} << 8 * i;
    rest_ = rest_.subspan(size);
    return static_cast<Number>(number);
  }

 private:
  ByteSpan rest_;
};

// A table id takes six bytes.
void put_table_id(Bytes& bytes, const TableId& id);
TableId take_table_id(Fields& fields);

// The XXH3-64 hash of `bytes`.
std::uint64_t checksum(ByteSpan bytes, std::uint64_t seed = 0);

// Reads a header that begins with `magic` and the version and ends with its checksum, and checks
// those three. `kind` is what the file should be, such as "a Merels table".
Bytes read_header(const Source& file, const Magic& magic, std::size_t size, const char* kind);

}  // namespace merels
