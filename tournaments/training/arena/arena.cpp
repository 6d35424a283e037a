#include "tournaments/training/arena/arena.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "tournaments/training/data/bytes.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::size_t actors_per_job = 16;
/// While the GPU has one batch, the CPU makes the next, and some slow actors hold up neither.
constexpr std::size_t batches_per_queue = 3;

}  // namespace

Arena::Arena(std::deque<Actor>& actors) {
    for (Actor& actor : actors) {
        auto queue = std::ranges::find(queues_, actor.size(), &Queue::size);
        if (queue == queues_.end()) {
            queue = queues_.insert(queue, {actor.size(), 0, {}});
        }
        ++queue->actor_count;
        hand_out({&actor}, {});
    }
}

void Arena::hand_out(const Actors& actors, std::string_view answers) {
    const std::size_t length = answers.size() / actors.size();
    for (std::size_t first = 0; first < actors.size(); first += actors_per_job) {
        const auto part =
            std::span(actors).subspan(first, std::min(actors_per_job, actors.size() - first));
        jobs_.send({{part.begin(), part.end()},
                    std::string(answers.substr(first * length, part.size() * length))});
    }
}

void Arena::play(const OnGame& on_game) {
    while (const std::optional<Job> job = jobs_.receive()) {
        const std::size_t length = job->answers.size() / job->actors.size();
        std::vector<GameRecord> games;
        for (std::size_t i = 0; i < job->actors.size(); ++i) {
            job->actors[i]->play_on(std::string_view(job->answers).substr(i * length, length));
            std::ranges::move(job->actors[i]->take_games(), std::back_inserter(games));
        }
        if (Actors batch = line_up(job->actors); !batch.empty()) {
            ask(std::move(batch));
        }
        std::ranges::for_each(games, on_game);
    }
}

Arena::Actors Arena::line_up(const Actors& actors) {
    const std::scoped_lock lock{queues_mutex_};
    Queue& queue = *std::ranges::find(queues_, actors.front()->size(), &Queue::size);
    queue.waiting.insert(queue.waiting.end(), actors.begin(), actors.end());
    // Always as many, because a GPU's kernels are chosen anew for each shape.
    const auto count = static_cast<std::ptrdiff_t>(
        std::max<std::size_t>(queue.actor_count / batches_per_queue, 1));
    if (std::ssize(queue.waiting) < count) {
        return {};
    }
    Actors batch(queue.waiting.begin(), queue.waiting.begin() + count);
    queue.waiting.erase(queue.waiting.begin(), queue.waiting.begin() + count);
    return batch;
}

void Arena::ask(Actors batch) {
    std::ranges::sort(batch, {}, &Actor::variant);
    std::string bytes;
    put<std::uint32_t>(bytes, batch.front()->size().width);
    put<std::uint32_t>(bytes, batch.front()->size().height);
    put<std::uint32_t>(bytes, batch.size());
    bytes.reserve(bytes.size() + batch.size() * batch.front()->question().size());
    std::ranges::for_each(batch, [&](const Actor* actor) { bytes += actor->question(); });

    const std::scoped_lock lock{output_mutex_};
    asked_.send(std::move(batch));
    if (std::fwrite(bytes.data(), bytes.size(), 1, stdout) != 1 || std::fflush(stdout) != 0) {
        throw std::runtime_error("nobody takes the questions");
    }
}

void Arena::listen() {
    while (const std::optional<Actors> batch = asked_.receive()) {
        std::string answers(batch->size() * batch->front()->answer_length(), 0);
        if (std::fread(answers.data(), answers.size(), 1, stdin) != 1) {
            return;
        }
        hand_out(*batch, answers);
    }
}

void Arena::close() {
    jobs_.close();
    asked_.close();
}

}  // namespace zeno::tournaments
