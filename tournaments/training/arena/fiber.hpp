#pragma once

#include <ucontext.h>

#include <cstddef>
#include <functional>
#include <memory>

namespace zeno::tournaments {

/// A function that can pause in the middle of a search. Thousands of threads would spend more time
/// waking each other than searching.
class Fiber {
public:
    /// The task must neither return nor throw.
    explicit Fiber(std::function<void()> task);
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    /// Runs the task until it pauses. Any thread may, but one at a time.
    void resume();
    /// Only the task calls this.
    void pause();

private:
    static void enter();

    std::function<void()> task_;
    std::unique_ptr<std::byte[]> stack_;
    ucontext_t inside_{};
    ucontext_t outside_{};
};

}  // namespace zeno::tournaments
