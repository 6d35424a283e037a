#include "protocol/support/interrupt.hpp"

#include <csignal>

namespace zeno::protocol {
namespace {

/// A signal handler can reach nothing but static storage.
std::atomic<bool>& interrupt_flag() {
    static constinit std::atomic<bool> flag{false};
    return flag;
}

void note_interrupt(int signal) {
    interrupt_flag() = true;
    std::signal(signal, note_interrupt);  // Some systems reset the handler on delivery.
}

}  // namespace

const std::atomic<bool>& catch_interrupts() {
    std::signal(SIGINT, note_interrupt);
    std::signal(SIGTERM, note_interrupt);
    return interrupt_flag();
}

}  // namespace zeno::protocol
