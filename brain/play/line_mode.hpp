#pragma once

#include <atomic>

#include "brain/play/controller.hpp"

namespace zeno::brain {

/// Plays through plain lines on standard input and output, until `quit`, the end of the input or
/// an interrupt. A script's lines wait for the computer's move, but for `now`; at a terminal only
/// moves do.
void play_by_lines(Controller& controller, const std::atomic<bool>& interrupted);

}  // namespace zeno::brain
