#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <future>
#include <vector>

namespace zeno::tournaments {

/// Deals the numbers from `first` up to `end` out to threads. Each thread gets a worker from
/// `make_worker`, and calls it with one number after another. All stop once a call returns false or
/// throws, and the exception is thrown again here. Meanwhile the calling thread runs `supervise`,
/// if there is one, fifty times a second.
void deal_out(std::uint32_t first, std::uint32_t end, int threads, const auto& make_worker,
              const std::function<void()>& supervise = {}) {
    constexpr std::chrono::milliseconds interval{20};
    std::atomic<std::uint32_t> next = first;
    const auto work = [&] {
        try {
            auto worker = make_worker();
            for (std::uint32_t number = next++; number < end && worker(number);) {
                number = next++;
            }
            next = end;
        } catch (...) {
            next = end;
            throw;
        }
    };
    std::vector<std::future<void>> running;
    running.reserve(threads);
    for (int thread = 0; thread < threads; ++thread) {
        running.push_back(std::async(std::launch::async, work));
    }
    for (const std::future<void>& thread : running) {
        while (supervise && thread.wait_for(interval) != std::future_status::ready) {
            supervise();
        }
    }
    for (std::future<void>& thread : running) {
        thread.get();
    }
}

}  // namespace zeno::tournaments
