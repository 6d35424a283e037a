#pragma once

#include "tournaments/match/settings.hpp"

namespace zeno::tournaments {

/// Fills in the digests of the program, and of each file that an argument or an `INFO` value names,
/// by itself or after an equals sign. So too for the files of options that Zeno and Rapfi read
/// beside the program, and for those that Zeno's names.
void record_contents(Player& player);

/// Throws std::runtime_error if the program has been replaced since `record_contents`.
void require_same_program(const Player& player);

}  // namespace zeno::tournaments
