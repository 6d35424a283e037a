#include "tournaments/results/rating_list.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <unordered_set>

#include "core/player/random.hpp"
#include "protocol/text/fields.hpp"
#include "protocol/text/notation.hpp"
#include "tournaments/results/match_folder.hpp"

namespace zeno::tournaments {
namespace {

std::string clock_text(const Player& player) {
    std::string text = fmt::format("{} ms a move", player.turn_time.count());
    if (player.match_time.count() > 0) {
        text +=
            fmt::format(", {}+{} ms a game", player.match_time.count(), player.increment.count());
    }
    return player.nodes > 0 ? fmt::format("{}, {} nodes", text, player.nodes) : text;
}

/// Gathers the pairs of many folders, and what differs between them.
class RatingPool {
public:
    void add(const std::filesystem::path& folder) {
        std::optional<Standings> standings;
        visit_results(folder, {[&](const MatchSettings& settings) { standings.emplace(settings); },
                               [&](const GameResult& game) { add_game(standings.value(), game); }});
        new_halves_.clear();
    }

    [[nodiscard]] RatingList list(const std::optional<NamedAnchor>& anchor) && {
        std::optional<RatingAnchor> known;
        if (anchor) {
            if (!indices_.contains(anchor->name)) {
                throw std::invalid_argument("--anchor: no engine named " +
                                            protocol::excerpt(anchor->name) + " has played");
            }
            known = {indices_.at(anchor->name), anchor->elo};
        }
        const std::vector<JointRating> ratings =
            fit_ratings(std::move(pairs_), static_cast<int>(engines_.size()), known);
        for (std::size_t i = 0; i < engines_.size(); ++i) {
            engines_[i].rating = ratings[i];
        }
        std::ranges::stable_sort(engines_, {}, [](const RatingList::Engine& engine) {
            return std::pair{engine.rating.group, -engine.rating.estimate.elo};
        });
        RatingList list{engines_, rating_notes(engines_)};
        add_notes_on_conditions(list.notes);
        return list;
    }

private:
    struct Conditions {
        std::set<std::string> clocks;
        std::set<std::string> builds;
    };

    void add_game(Standings& standings, const GameResult& game) {
        if (standings.games() == 0) {
            note_conditions(standings.settings());
        }
        const int pair = standings.schedule().game(game.number).pair;
        const int black = index_of(game.black.name);
        const int white = index_of(game.white.name);
        // A copy of a game agrees in all of these, down to the microsecond.
        std::uint64_t fingerprint = game.digest;
        for (const std::int64_t part : std::initializer_list<std::int64_t>{
                 game.number, black, white, game.half_points(Side::black),
                 game.black.usage.time.count(), game.white.usage.time.count(),
                 static_cast<std::int64_t>(standings.settings().seed +
                                           standings.settings().opening_digest)}) {
            fingerprint = Random{fingerprint, static_cast<std::uint64_t>(part)}.next();
        }
        if (seen_.insert(fingerprint).second) {
            ++engines_[black].games;
            ++engines_[white].games;
            new_halves_.insert(pair);
        }
        const std::size_t pairs_before = standings.pairs().size();
        standings.add(game);
        if (standings.pairs().size() > pairs_before && new_halves_.erase(pair) > 0) {
            PairResult& result = pairs_.emplace_back(standings.pairs().back());
            result.first = index_of(standings.settings().players[result.first].name);
            result.second = index_of(standings.settings().players[result.second].name);
        }
    }

    int index_of(const std::string& name) {
        const auto [found, is_new] = indices_.try_emplace(name, static_cast<int>(engines_.size()));
        if (is_new) {
            engines_.push_back({name, {}, 0});
        }
        return found->second;
    }

    void note_conditions(const MatchSettings& settings) {
        rules_.insert(protocol::game_name(settings.size, settings.rule) +
                      (settings.opening_rule.empty() ? "" : " with " + settings.opening_rule));
        std::set<std::string> clocks;
        for (const Player& player : settings.players) {
            clocks.insert(clock_text(player));
            conditions_[player.name].clocks.insert(clock_text(player));
            if (!player.program_digest.empty()) {
                std::string build = player.program_digest;
                for (const auto& [name, digest] : player.file_digests) {
                    build += digest;
                }
                conditions_[player.name].builds.insert(build);
            }
        }
        clocks_of_folders_.insert(clocks);
    }

    void add_notes_on_conditions(std::vector<std::string>& notes) const {
        if (rules_.size() > 1) {
            notes.push_back(fmt::format("The folders mix rules: {}", fmt::join(rules_, "; ")));
        }
        // A handicap in time is no mix of clocks, as long as its engine always has the same one.
        std::set<std::string> clocks;
        bool mixes_clocks =
            std::ranges::count(clocks_of_folders_, 1U, &std::set<std::string>::size) > 1;
        for (const auto& [name, conditions] : conditions_) {
            clocks.insert(conditions.clocks.begin(), conditions.clocks.end());
            mixes_clocks |= conditions.clocks.size() > 1;
            if (conditions.builds.size() > 1) {
                notes.push_back(fmt::format("{} builds have played under the name {}",
                                            conditions.builds.size(), name));
            }
        }
        if (mixes_clocks) {
            notes.push_back(fmt::format("The folders mix clocks: {}", fmt::join(clocks, "; ")));
        }
    }

    std::map<std::string, int> indices_;
    std::vector<RatingList::Engine> engines_;
    std::vector<PairResult> pairs_;
    std::unordered_set<std::uint64_t> seen_;
    std::set<int> new_halves_;  ///< This folder's open pairs with a game that no other had.
    std::set<std::string> rules_;
    std::set<std::set<std::string>> clocks_of_folders_;
    std::map<std::string, Conditions> conditions_;  ///< By name.
};

}  // namespace

RatingList rate_folders(const std::vector<std::filesystem::path>& folders,
                        const std::optional<NamedAnchor>& anchor) {
    RatingPool pool;
    for (const std::filesystem::path& folder : folders) {
        pool.add(folder);
    }
    return std::move(pool).list(anchor);
}

std::vector<std::string> rating_notes(const std::vector<RatingList::Engine>& engines) {
    std::map<int, std::vector<std::string>> groups;
    for (const RatingList::Engine& engine : engines) {
        groups[engine.rating.group].push_back(engine.name);
    }
    std::vector<std::string> notes;
    for (const auto& [name, rating, games] : engines) {
        const bool has_floor = std::isfinite(rating.estimate.low);
        const bool has_ceiling = std::isfinite(rating.estimate.high);
        if (groups.at(rating.group).size() == 1) {
            if (games > 0) {
                notes.push_back(name + " has no rating before it completes a pair of games");
            }
        } else if (!has_floor || !has_ceiling) {
            notes.push_back(fmt::format("A perfect score leaves the rating of {} without {} bound",
                                        name,
                                        has_floor     ? "an upper"
                                        : has_ceiling ? "a lower"
                                                      : "any"));
        }
    }
    std::vector<std::string> lists;
    for (const auto& [group, names] : groups) {
        if (names.size() > 1) {
            lists.push_back(fmt::format("({})", fmt::join(names, ", ")));
        }
    }
    if (lists.size() > 1) {
        notes.push_back(fmt::format("These groups never met, so each has a scale of its own: {}",
                                    fmt::join(lists, " and ")));
    }
    return notes;
}

}  // namespace zeno::tournaments
