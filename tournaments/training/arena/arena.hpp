#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "tournaments/training/arena/channel.hpp"
#include "tournaments/training/arena/seat.hpp"

namespace zeno::tournaments {

/// Keeps many seats playing, and gathers their questions into batches that are worth a GPU's while.
///
/// A batch goes to stdout as u32 width, height and count, and then so many questions, sorted by
/// variant. Their answers are read from stdin, in the order of the batches and questions.
class Arena {
public:
    using OnGame = std::function<void(const SelfPlayGame&)>;

    /// The seats must outlive the arena.
    explicit Arena(std::deque<Seat>& seats);

    /// Plays until the arena is closed. Any number of threads may.
    void play(const OnGame& on_game);
    /// Passes answers on until stdin ends or the arena is closed.
    void listen();
    void close();

private:
    using Seats = std::vector<Seat*>;
    /// The seats of one board size.
    struct Hall {
        Size size;
        std::size_t seat_count = 0;
        Seats waiting;
    };
    struct Job {
        Seats seats;
        std::string answers;
    };

    void hand_out(const Seats& seats, std::string_view answers);
    /// Returns a batch if the seats complete one.
    [[nodiscard]] Seats line_up(const Seats& seats);
    void ask(Seats batch);

    std::vector<Hall> halls_;
    std::mutex halls_mutex_;
    std::mutex output_mutex_;
    Channel<Job> jobs_;
    Channel<Seats> asked_;
};

}  // namespace zeno::tournaments
