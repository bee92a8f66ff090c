#include "db/compact/compact_file.hpp"

#include <algorithm>

namespace merels::compact {
namespace {

constexpr Magic magic = {0x89, 'M', 'E', 'R', 'E', 'L', 'Z', '\n'};
constexpr std::size_t header_size = 32;
constexpr std::size_t entry_size = 16;
constexpr std::size_t most_entries = 1 << 16;

std::vector<Entry> read_entries(const Source& file) {
  const Bytes header = read_header(file, magic, header_size, "a compact Merels database");
  Fields fields(ByteSpan(header).subspan(magic.size() + 4));
  const std::uint64_t count = fields.take(4);
  if (count == 0 || count > most_entries) damaged(file, "is damaged: it lists no tables");
  const Bytes list = file.read(header_size, count * entry_size);
  if (checksum(list) != fields.take(8)) damaged(file, "is damaged: its list fails its checksum");

  Fields items(list);
  std::vector<Entry> entries(count);
  for (Entry& entry : entries) {
    entry = {take_table_id(items), items.take<bool>(2), items.take(8)};
    if (entry.id.mover > defender || entry.id.metric > Metric::dtw) {
      damaged(file, "is damaged: it lists a table of an unknown kind");
    }
  }
  if (encode_contents(entries) != file.read(0, header_size + list.size())) {
    damaged(file, "uses a feature that this program does not know");
  }
  return entries;
}

}  // namespace

Bytes encode_contents(const std::vector<Entry>& entries) {
  Bytes list;
  for (const Entry& entry : entries) {
    put_table_id(list, entry.id);
    put(list, entry.stored, 2);
    put(list, entry.size, 8);
  }
  Bytes bytes(magic.begin(), magic.end());
  put(bytes, format_version, 4);
  put(bytes, entries.size(), 4);
  put(bytes, checksum(list), 8);
  put(bytes, checksum(bytes), 8);
  bytes.insert(bytes.end(), list.begin(), list.end());
  return bytes;
}

bool begins_as_compact(const Source& file) {
  return file.size() >= magic.size() && std::ranges::equal(file.read(0, magic.size()), magic);
}

CompactFile::CompactFile(Source source, bool embedded)
    : source_(std::move(source)), entries_(read_entries(source_)) {
  std::uint64_t end = header_size + entries_.size() * entry_size;
  for (const Entry& entry : entries_) {
    if (entry.size > source_.size() - end) damaged(source_, "is truncated");
    extents_[entry.id] = {end, entry.size};
    end += entry.size;
  }
  if (end < source_.size() && !embedded) {
    damaged(source_, "is damaged: it goes on after its last table");
  }
  rules_ = open_any(entries_.front().id).header().rules;

  std::vector<TableId> known = all_tables(rules_, Metric::dtc);
  std::sort(known.begin(), known.end());
  const auto belongs = [&](const Entry& entry) {
    return std::binary_search(known.begin(), known.end(), entry.id);
  };
  if (extents_.size() < entries_.size() ||
      !std::all_of(entries_.begin(), entries_.end(), belongs)) {
    damaged(source_, "is damaged: it lists a table twice, or one that its game does not have");
  }
}

Table CompactFile::open(const TableId& id) const {
  Table table = open_any(id);
  if (table.header().rules != rules_) damaged(table.file(), "was made for other rules");
  return table;
}

Table CompactFile::open_any(const TableId& id) const {
  const auto [offset, size] = extents_.at(id);
  Table table(source_.part(offset, size, source_.path().string() + " (" + file_name(id) + ")"),
              Coding::patches);
  if (table.header().id != id) damaged(table.file(), "holds another table");
  return table;
}

}  // namespace merels::compact
