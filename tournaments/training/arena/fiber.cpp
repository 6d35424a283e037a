#include "tournaments/training/arena/fiber.hpp"

#include <utility>

namespace zeno::tournaments {
namespace {

/// As much as a thread has. Only the pages that a search reaches take memory.
constexpr std::size_t stack_bytes = std::size_t{8} << 20;

/// `makecontext` cannot pass a pointer.
// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables)
thread_local Fiber* resumed_fiber = nullptr;

}  // namespace

Fiber::Fiber(std::function<void()> task)
    : task_(std::move(task)), stack_(std::make_unique_for_overwrite<std::byte[]>(stack_bytes)) {
    getcontext(&inside_);
    inside_.uc_stack.ss_sp = stack_.get();
    inside_.uc_stack.ss_size = stack_bytes;
    makecontext(&inside_, enter, 0);
}

void Fiber::enter() {
    resumed_fiber->task_();
}

void Fiber::resume() {
    resumed_fiber = this;
    swapcontext(&outside_, &inside_);
}

void Fiber::pause() {
    swapcontext(&inside_, &outside_);
}

}  // namespace zeno::tournaments
