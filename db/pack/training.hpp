// Trains the model of one table.
#pragma once

#include "db/compact/patch_codec.hpp"
#include "db/pack/loaded_table.hpp"

namespace merels {

// Fits the weights by stochastic gradient descent on a sample of the patches. The arithmetic is in
// integers and the seed is fixed, so every machine gets the same weights.
compact::Weights learn_weights(const LoadedTable& table);

}  // namespace merels
