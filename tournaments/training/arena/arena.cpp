#include "tournaments/training/arena/arena.hpp"

#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "tournaments/training/data/bytes.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::size_t seats_per_job = 16;
/// While the GPU has one batch, the CPU makes the next, and some slow seats hold up neither.
constexpr std::size_t batches_per_hall = 3;

}  // namespace

Arena::Arena(std::deque<Seat>& seats) {
    for (Seat& seat : seats) {
        auto hall = std::ranges::find(halls_, seat.size(), &Hall::size);
        if (hall == halls_.end()) {
            hall = halls_.insert(hall, {seat.size(), 0, {}});
        }
        ++hall->seat_count;
        hand_out({&seat}, {});
    }
}

void Arena::hand_out(const Seats& seats, std::string_view answers) {
    const std::size_t length = answers.size() / seats.size();
    for (std::size_t first = 0; first < seats.size(); first += seats_per_job) {
        const auto part =
            std::span(seats).subspan(first, std::min(seats_per_job, seats.size() - first));
        jobs_.send({{part.begin(), part.end()},
                    std::string(answers.substr(first * length, part.size() * length))});
    }
}

void Arena::play(const OnGame& on_game) {
    while (const std::optional<Job> job = jobs_.receive()) {
        const std::size_t length = job->answers.size() / job->seats.size();
        std::vector<SelfPlayGame> games;
        for (std::size_t i = 0; i < job->seats.size(); ++i) {
            job->seats[i]->play_on(std::string_view(job->answers).substr(i * length, length));
            std::ranges::move(job->seats[i]->take_games(), std::back_inserter(games));
        }
        if (Seats batch = line_up(job->seats); !batch.empty()) {
            ask(std::move(batch));
        }
        std::ranges::for_each(games, on_game);
    }
}

Arena::Seats Arena::line_up(const Seats& seats) {
    const std::scoped_lock lock{halls_mutex_};
    Hall& hall = *std::ranges::find(halls_, seats.front()->size(), &Hall::size);
    hall.waiting.insert(hall.waiting.end(), seats.begin(), seats.end());
    // Always as many, because a GPU's kernels are chosen anew for each shape.
    const auto count =
        static_cast<std::ptrdiff_t>(std::max<std::size_t>(hall.seat_count / batches_per_hall, 1));
    if (std::ssize(hall.waiting) < count) {
        return {};
    }
    Seats batch(hall.waiting.begin(), hall.waiting.begin() + count);
    hall.waiting.erase(hall.waiting.begin(), hall.waiting.begin() + count);
    return batch;
}

void Arena::ask(Seats batch) {
    std::ranges::sort(batch, {}, &Seat::variant);
    std::string bytes;
    put<std::uint32_t>(bytes, batch.front()->size().width);
    put<std::uint32_t>(bytes, batch.front()->size().height);
    put<std::uint32_t>(bytes, batch.size());
    bytes.reserve(bytes.size() + batch.size() * batch.front()->question().size());
    std::ranges::for_each(batch, [&](const Seat* seat) { bytes += seat->question(); });

    const std::scoped_lock lock{output_mutex_};
    asked_.send(std::move(batch));
    if (std::fwrite(bytes.data(), bytes.size(), 1, stdout) != 1 || std::fflush(stdout) != 0) {
        throw std::runtime_error("nobody takes the questions");
    }
}

void Arena::listen() {
    while (const std::optional<Seats> batch = asked_.receive()) {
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
