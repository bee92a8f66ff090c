// Grows the set of positions that a certificate lists.
#pragma once

#include <functional>

#include "db/table/folder.hpp"
#include "study/certificate/position_set.hpp"

namespace merels {

// Receives a subspace's part of the set when it is final. The opponent is the subspace's mover.
using OnClosed = std::function<void(const Subspace&, const PositionSet&)>;

// Receives an estimate of the share of the work that is done. It may be empty.
using OnProgress = std::function<void(double share_done)>;

// Begins with the start and one first move, and adds a safe reply to every move of the opponent
// that has none, until nothing is missing. The folder must hold all outcomes of a drawn game.
//
// The set knows no colours, so one set serves both: the start is in it for a prover who is Black,
// and the first move for one who is White. They share all of the moving phase.
void close_under_opponent_moves(const Folder& folder, const Numbering& numbering, int threads,
                                const OnClosed& on_closed, const OnProgress& on_progress);

}  // namespace merels
