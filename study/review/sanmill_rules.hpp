// The names of Sanmill's rules that no database has. A record's settings and the engine's options
// may mention them, but must leave them off.
#pragma once

#include <array>

namespace merels {

// These must be false.
inline constexpr std::array unsupported_sanmill_flags = {"OneTimeUseMill",
                                                         "RestrictRepeatedMillsFormation",
                                                         "IsDefenderMoveFirst",
                                                         "HasBannedLocations",
                                                         "MayOnlyRemoveUnplacedPieceInPlacingPhase",
                                                         "StopPlacingWhenTwoEmptySquares",
                                                         "CustodianCaptureEnabled",
                                                         "InterventionCaptureEnabled",
                                                         "LeapCaptureEnabled"};

// These choose an action by its number, which must be 0.
inline constexpr std::array unsupported_sanmill_actions = {"MillFormationActionInPlacingPhase",
                                                           "StalemateAction"};

}  // namespace merels
