#pragma once

#include "db/compact/patch_codec.hpp"
#include "db/compact/writer/loaded_table.hpp"

namespace merels {

// Weights that predict the table well, by gradient descent on a sample of its patches. They are
// the same on every machine.
compact::Weights learn_weights(const LoadedTable& table);

}  // namespace merels
