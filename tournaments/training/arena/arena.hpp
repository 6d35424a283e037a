#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "tournaments/training/arena/actor.hpp"
#include "tournaments/training/arena/channel.hpp"

namespace zeno::tournaments {

/// Keeps many actors playing, and gathers their questions into batches for a GPU.
///
/// A batch goes to stdout as u32 width, height and count, and then so many questions, sorted by
/// variant. Their answers are read from stdin, in the order of the batches and questions.
class Arena {
public:
    using OnGame = std::function<void(const GameRecord&)>;

    /// The actors must outlive the arena.
    explicit Arena(std::deque<Actor>& actors);

    /// Plays until the arena is closed. Any number of threads may.
    void play(const OnGame& on_game);
    /// Passes answers on until stdin ends or the arena is closed.
    void listen();
    void close();

private:
    using Actors = std::vector<Actor*>;
    /// The actors of one board size.
    struct Queue {
        Size size;
        std::size_t actor_count = 0;
        Actors waiting;
    };
    struct Job {
        Actors actors;
        std::string answers;
    };

    void hand_out(const Actors& actors, std::string_view answers);
    /// Returns a batch if the actors complete one.
    [[nodiscard]] Actors line_up(const Actors& actors);
    void ask(Actors batch);

    std::vector<Queue> queues_;
    std::mutex queues_mutex_;
    std::mutex output_mutex_;
    Channel<Job> jobs_;
    Channel<Actors> asked_;
};

}  // namespace zeno::tournaments
