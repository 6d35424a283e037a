#pragma once

#include <atomic>

#include "brain/play/controller.hpp"

namespace zeno::brain {

/// Plays with mouse and keys until the person quits or interrupts, and then restores the terminal.
/// Returns false at once if the terminal cannot do this.
[[nodiscard]] bool play_full_screen(Controller& controller, bool wants_colour,
                                    const std::atomic<bool>& interrupted);

}  // namespace zeno::brain
