#include "tournaments/openings/opening_set.hpp"

#include <cstdlib>
#include <map>
#include <mutex>
#include <unordered_set>

#include "tournaments/openings/opening_key.hpp"
#include "tournaments/support/workers.hpp"

namespace zeno::tournaments {

std::vector<std::vector<Point>> distinct_openings(const OpeningRecipe& recipe, std::size_t count,
                                                  int threads,
                                                  const std::function<bool(std::size_t)>& go_on) {
    constexpr int max_misses_in_a_row = 50;
    Settings settings;
    settings.memory_bytes = std::uint64_t{32} << 20;
    std::mutex mutex;
    std::map<std::uint32_t, GeneratedOpening> waiting;  // For those of lower indices.
    std::uint32_t next = 0;
    int misses = 0;
    std::unordered_set<std::uint64_t> keys;
    std::vector<std::vector<Point>> openings;
    const auto wants_more = [&] { return openings.size() < count && misses < max_misses_in_a_row; };
    deal_out(0, INT32_MAX, threads, [&] {
        return [&, judge = Engine{settings}](std::uint32_t index) mutable {
            GeneratedOpening made = balanced_opening(judge, recipe, index);
            const std::scoped_lock lock{mutex};
            waiting.emplace(index, std::move(made));
            for (; wants_more() && waiting.contains(next); waiting.erase(next++)) {
                const auto& [moves, rating] = waiting.at(next);
                ++misses;
                if (std::abs(rating) <= recipe.max_rating &&
                    keys.insert(opening_key(moves, recipe.size)).second) {
                    openings.push_back(moves);
                    misses = 0;
                }
            }
            return go_on(openings.size()) && wants_more();
        };
    });
    return openings;
}

}  // namespace zeno::tournaments
