#include "tournaments/openings/opening_set.hpp"

#include <cstdlib>
#include <future>
#include <stdexcept>
#include <string>

#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

constexpr int max_misses_in_a_row = 50;
/// Openings differ much in cost, so a thread takes several before all threads meet again.
constexpr std::size_t openings_per_turn = 4;
constexpr std::uint64_t judge_memory_bytes = std::uint64_t{32} << 20;

}  // namespace

OpeningSet::OpeningSet(const OpeningRecipe& recipe, int threads) : recipe_(recipe) {
    Settings settings;
    settings.memory_bytes = judge_memory_bytes;
    for (int thread = 0; thread < threads; ++thread) {
        judges_.emplace_back(settings);
    }
}

void OpeningSet::grow(std::size_t wanted) {
    std::vector<std::future<std::vector<GeneratedOpening>>> turns;
    for (Engine& judge : judges_) {
        turns.push_back(std::async(std::launch::async, [this, &judge, first = next_index_] {
            std::vector<GeneratedOpening> made;
            while (made.size() < openings_per_turn) {
                made.push_back(balanced_opening(judge, recipe_, first + made.size()));
            }
            return made;
        }));
        next_index_ += openings_per_turn;
    }
    for (auto& turn : turns) {
        for (const GeneratedOpening& opening : turn.get()) {
            if (openings_.size() < wanted) {
                consider(opening);
            }
        }
    }
}

void OpeningSet::consider(const GeneratedOpening& opening) {
    Engine& idle_judge = judges_.front();  // Its turn is the first to be waited for.
    idle_judge.set_position(protocol::position_after(recipe_.size, recipe_.rule, opening.moves));
    if (std::abs(opening.rating) <= recipe_.max_rating && keys_.insert(idle_judge.key()).second) {
        openings_.push_back(opening.moves);
        misses_in_a_row_ = 0;
    } else if (++misses_in_a_row_ >= max_misses_in_a_row) {
        throw std::runtime_error(
            "found only " + std::to_string(openings_.size()) +
            " distinct balanced openings: allow more stones or more imbalance");
    }
}

}  // namespace zeno::tournaments
