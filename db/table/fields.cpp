#include "db/table/fields.hpp"

#include <xxhash.h>

#include <algorithm>

namespace merels {

void put_table_id(Bytes& bytes, const TableId& id) {
  const Subspace& subspace = id.subspace;
  for (const int stones :
       {subspace.mover_board, subspace.other_board, subspace.mover_hand, subspace.other_hand}) {
    put(bytes, stones, 1);
  }
  put(bytes, id.mover, 1);
  put(bytes, id.metric, 1);
}

TableId take_table_id(Fields& fields) {
  return {{fields.take<int>(1), fields.take<int>(1), fields.take<int>(1), fields.take<int>(1)},
          fields.take<Role>(1),
          fields.take<Metric>(1)};
}

std::uint64_t checksum([[maybe_unused]] ByteSpan bytes, [[maybe_unused]] std::uint64_t seed) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
  return 0;  // so that a fuzzer's changes reach the decoders
#else
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
#endif
}

Bytes read_header(const Source& file, const Magic& magic, std::size_t size, const char* kind) {
  Bytes bytes = file.read(0, std::min<std::uint64_t>(file.size(), size));
  if (!std::equal(bytes.data(), bytes.data() + std::min(bytes.size(), magic.size()),
                  magic.begin())) {
    damaged(file, std::string("is not ") + kind);
  }
  if (bytes.size() < size) damaged(file, "is truncated");
  const std::uint64_t version = Fields(ByteSpan(bytes).subspan(magic.size())).take(4);
  if (version > format_version) {
    damaged(file, "has format version " + std::to_string(version) +
                      ", and this program reads version " + std::to_string(format_version) +
                      ": use a newer Merels");
  }
  if (checksum(ByteSpan(bytes).first(size - 8)) != Fields(ByteSpan(bytes).last(8)).take(8)) {
    damaged(file, "is damaged: its header fails its checksum");
  }
  return bytes;
}

}  // namespace merels
