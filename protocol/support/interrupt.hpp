#pragma once

#include <atomic>

namespace zeno::protocol {

/// From this call on, Ctrl-C and a request to terminate set the returned flag instead of ending
/// the program. The flag fits `Limits::stop`.
[[nodiscard]] const std::atomic<bool>& catch_interrupts();

}  // namespace zeno::protocol
