// The functions of merels_lines.h.
#include <merels_lines.h>

#include <utility>
#include <vector>

#include "study/openings/line_count.hpp"
#include "study/openings/tree_record.hpp"
#include "tools/api/storage.hpp"

namespace merels {
namespace {

static_assert(MERELS_DEEPEST_OPENING == deepest_opening);

merels_explained_line kept_line(const ExplainedLine& line, Storage& storage) {
  return {storage.keep_moves(line.moves),
          line.moves.size(),
          storage.keep(line.reason.sentence),
          motif_name(line.reason.motif),
          {}};
}

merels_tree_node kept_node(const OpeningNode& node, Storage& storage) {
  return {to_c(node.position),
          to_c(node.move),
          to_c(node.outcome),
          node.ply == 0 ? -1 : static_cast<std::int32_t>(node.parent),
          node.same_as ? static_cast<std::int32_t>(*node.same_as) : -1,
          storage.keep_moves(node.mirrors),
          node.mirrors.size(),
          storage.keep_moves(node.losing_replies),
          node.losing_replies.size(),
          kept_line(node.refutation.value_or(ExplainedLine()), storage),
          {}};
}

TreeRequest checked_tree(const Rules& rules, const Position& start,
                         const merels_tree_options& options) {
  check_reserved(options.reserved, "merels_tree_options");
  TreeRequest request = tree_after(rules, start, options.moves != nullptr ? options.moves : "");
  if (at_most(deepest_opening, options.depth, "the depth") > 0) request.depth = options.depth;
  if (at_most(MERELS_FOR_BLACK, options.side, "the side") != MERELS_FOR_BOTH) {
    request.side = options.side == MERELS_FOR_WHITE ? white : black;
  }
  return request;
}

}  // namespace

extern "C" {

MERELS_API merels_status merels_explain(const merels_database* database,
                                        const merels_position* position, const merels_move* move,
                                        const merels_explanation** explanation) {
  return deliver(explanation, [&] {
    const Database& tables = database_of(database);
    const Position before = checked(tables.rules(), position);
    const Explanation found = explain(tables, before, checked(tables.rules(), before, move));
    Storage storage;
    const merels_explanation converted = {
        kept_line(found.refutation, storage), kept_line(found.win, storage), {}};
    return allocate(converted, std::move(storage));
  });
}

MERELS_API void merels_free_explanation(const merels_explanation* explanation) {
  deallocate(explanation);
}

MERELS_API merels_status merels_opening_tree(const merels_database* database,
                                             const merels_position* position,
                                             const merels_tree_options* options,
                                             const merels_tree** tree) {
  return deliver(tree, [&] {
    const Database& tables = database_of(database);
    const OpeningTree made =
        opening_tree(tables,
                     checked_tree(tables.rules(), checked(tables.rules(), position),
                                  options != nullptr ? *options : merels_tree_options()),
                     database->loop);
    Storage storage;
    std::vector<merels_tree_node> nodes;
    nodes.reserve(made.nodes.size());
    for (const OpeningNode& node : made.nodes) nodes.push_back(kept_node(node, storage));
    const merels_tree converted = {
        storage.keep(std::move(nodes)), made.nodes.size(), storage.keep(tree_record(made)), {}};
    return allocate(converted, std::move(storage));
  });
}

MERELS_API void merels_free_tree(const merels_tree* tree) { deallocate(tree); }

MERELS_API merels_status merels_count_lines(const merels_database* database,
                                            const merels_position* position, int32_t depth,
                                            uint64_t* lines) {
  return guarded([&] {
    const Database& tables = database_of(database);
    required(lines, "the array of counts");
    count_sound_lines(tables, checked(tables.rules(), position),
                      at_most(deepest_opening, depth, "the depth"), database->loop,
                      [&](int ply, std::uint64_t count) { lines[ply - 1] = count; });
  });
}

}  // extern "C"
}  // namespace merels
