// Owns the arrays and texts that a C struct points to, until the caller frees that struct.
#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "tools/api/convert.hpp"

namespace merels {

// Each pointer that it returns lasts as long as the storage.
class Storage {
 public:
  template <class Item>
  const Item* keep(std::vector<Item> items) {
    return hold(std::move(items)).data();
  }

  const char* keep(std::string text) { return hold(std::move(text)).c_str(); }

  const merels_move* keep_moves(const std::vector<Move>& moves) {
    std::vector<merels_move> converted;
    converted.reserve(moves.size());
    for (const Move& move : moves) converted.push_back(to_c(move));
    return keep(std::move(converted));
  }

 private:
  template <class Object>
  const Object& hold(Object object) {
    const auto held = std::make_shared<const Object>(std::move(object));
    objects_.push_back(held);
    return *held;
  }

  std::vector<std::shared_ptr<const void>> objects_;
};

// A C struct together with its storage. The caller sees only the struct.
template <class Result>
struct Allocated : Result {
  Storage storage;
};

template <class Result>
const Result* allocate(const Result& result, Storage storage) {
  return new Allocated<Result>{result, std::move(storage)};
}

template <class Result>
void deallocate(const Result* result) {
  delete static_cast<const Allocated<Result>*>(result);
}

}  // namespace merels
