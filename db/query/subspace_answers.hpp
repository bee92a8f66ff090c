// The part of a bulk lookup that reads the tables of one subspace.
#pragma once

#include "db/query/look_up.hpp"

namespace merels {

// Gives an answer for each question. `round_size` is that of the search for the distances of wins.
std::vector<Answer> subspace_answers(const Database& database, const Subspace& subspace,
                                     std::span<const Question> questions, Loop loop,
                                     std::size_t round_size);

}  // namespace merels
