#include "tournaments/report/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "protocol/text/notation.hpp"
#include "tournaments/match/move_ratings.hpp"

namespace zeno::tournaments {
namespace {

using Row = std::vector<std::string>;
using RatedPlayers = std::vector<RatingList::Engine>;

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::string tally_text(const MatchScore& score) {
    return fmt::format("+{} ={} -{}", score.wins, score.draws, score.losses);
}

/// A row for each player, best first: its name, and then what `cells` makes of its index.
template <typename Cells>
SummaryTable player_table(const RatedPlayers& players, std::string title, Row headings,
                          Cells cells) {
    headings.insert(headings.begin(), "Engine");
    SummaryTable table{std::move(title), {std::move(headings)}};
    for (const int player : ranking_of(players)) {
        Row& row = table.rows.emplace_back(cells(player));
        row.insert(row.begin(), players[player].name);
    }
    return table;
}

SummaryTable score_table(const Standings& standings, const RatedPlayers& players) {
    const Row headings{"Games", "Wins", "Draws", "Losses", "Score", "Elo [95% interval]"};
    return player_table(players, "Standings", headings, [&](int player) {
        const MatchScore& score = standings.player(player).total;
        return Row{fmt::to_string(score.games()),
                   fmt::to_string(score.wins),
                   fmt::to_string(score.draws),
                   fmt::to_string(score.losses),
                   score.games() > 0 ? percent(score.share()) : "-",
                   elo_text(players[player].rating.estimate)};
    });
}

SummaryTable cross_table(const Standings& standings, const RatedPlayers& players) {
    const std::vector<int> ranking = ranking_of(players);
    Row headings;
    for (const int player : ranking) {
        headings.push_back(standings.settings().players[player].name);
    }
    return player_table(players, "Cross-table", headings, [&](int player) {
        Row row;
        for (const int other : ranking) {
            const MatchScore& score = standings.player(player).against[other];
            row.push_back(score.games() > 0 ? tally_text(score) : "-");
        }
        return row;
    });
}

std::string fault_counts(const PlayerStanding& player) {
    std::string text;
    for (std::size_t reason = 0; reason < reason_names.size(); ++reason) {
        const int count = player.losses_by_reason[reason];
        if (count > 0 && is_fault(static_cast<Reason>(reason))) {
            text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count, reason_names[reason]);
        }
    }
    return text.empty() ? "none" : text;
}

SummaryTable resources_table(const Standings& standings, const RatedPlayers& players) {
    const Row headings{
        "Turn time",     "Mean move",   fmt::format("Over by {} ms", Usage::late_margin.count()),
        "Worst overrun", "Peak memory", "Fouls",
        "Faults"};
    const auto in_ms = [](std::chrono::duration<double, std::milli> time) {
        return fmt::format("{:.1f} ms", time.count());
    };
    return player_table(players, "Time, memory and faults", headings, [&](int index) {
        const PlayerStanding& player = standings.player(index);
        const Usage& usage = player.usage;
        const auto moves = static_cast<double>(std::max<std::uint64_t>(usage.moves, 1));
        return Row{fmt::format("{} ms", standings.settings().players[index].turn_time.count()),
                   in_ms(usage.time / moves),
                   fmt::format("{:.2f}%", 100 * static_cast<double>(usage.late_moves) / moves),
                   in_ms(usage.worst_overrun),
                   fmt::format("{:.0f} MB", static_cast<double>(usage.peak_memory) / 0x1p20),
                   fmt::to_string(player.losses_by_reason[static_cast<std::size_t>(Reason::foul)]),
                   fault_counts(player)};
    });
}

std::vector<std::string> conclusions(const Standings& standings, const RatedPlayers& players) {
    std::vector<std::string> lines;
    const std::vector<PairScores> pair_scores = standings.pair_scores();
    for (std::size_t i = 0; i < pair_scores.size(); ++i) {
        const auto [first, second] = standings.schedule().pairings()[i];
        if (const MatchScore& score = standings.player(first).against[second]; score.games() > 0) {
            lines.push_back(
                fmt::format("{} against {}: {} games, {}, pairs {}, Elo {}", players[first].name,
                            players[second].name, score.games(), percent(score.share()),
                            fmt::join(pair_scores[i].counts(), " "), elo_text(pair_scores[i])));
        }
    }
    if (players.size() > 2) {
        std::ranges::copy(rating_notes(players), std::back_inserter(lines));
    }
    if (const MatchScore& score = standings.openers(); score.games() > 0) {
        lines.push_back(fmt::format(
            "{} scored {} ({})", standings.settings().opening_rule.empty() ? "Black" : "The opener",
            percent(score.share()), tally_text(score)));
    }
    if (const int repeats = standings.repeats(); repeats > 0) {
        lines.push_back(fmt::format("{} of {} games repeat an earlier game exactly", repeats,
                                    standings.games()));
    }
    if (standings.test()) {
        lines.push_back(standings.test()->text());
    }
    return lines;
}

/// Counts UTF-8 characters, not their bytes.
std::size_t text_width(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

}  // namespace

std::string table_text(const SummaryTable& table) {
    std::vector<std::size_t> widths(table.rows.front().size());
    for (const Row& row : table.rows) {
        std::ranges::transform(
            row, widths, widths.begin(),
            [](const auto& cell, std::size_t width) { return std::max(width, text_width(cell)); });
    }
    std::string text;
    for (const Row& row : table.rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - text_width(row[column]), ' ');
            text += column == 0 ? row[column] + padding : "  " + padding + row[column];
        }
        text += '\n';
    }
    return text;
}

RatedPlayers rated_players(const Standings& standings) {
    RatedPlayers players;
    for (const JointRating& rating : standings.ratings()) {
        const int index = static_cast<int>(players.size());
        players.push_back({standings.settings().players[index].name, rating,
                           static_cast<std::uint64_t>(standings.player(index).total.games())});
    }
    return players;
}

std::vector<int> ranking_of(const RatedPlayers& players) {
    std::vector<int> order(players.size());
    std::iota(order.begin(), order.end(), 0);
    // Rounded, so that the last bits of the fit do not break a tie.
    std::ranges::stable_sort(
        order, {}, [&](int i) { return -std::round(100 * players[i].rating.estimate.elo); });
    return order;
}

MatchSummary summarise(const Standings& standings) {
    const MatchSettings& settings = standings.settings();
    const RatedPlayers players = rated_players(standings);
    return {players.size() == 2
                ? fmt::format("{} against {}", players[0].name, players[1].name)
                : fmt::format("{} of {} engines", settings.gauntlet ? "Gauntlet" : "Round robin",
                              players.size()),
            fmt::format("{} {}x{}, {} of {} games{}", protocol::rule_name(settings.rule),
                        settings.size.width, settings.size.height, standings.games(),
                        standings.schedule().shard_size(),
                        settings.shard.count > 1 ? ", shard " + shard_name(settings.shard) : ""),
            {score_table(standings, players), cross_table(standings, players),
             resources_table(standings, players)},
            conclusions(standings, players)};
}

std::optional<SummaryTable> foresight_table(const std::vector<GameResult>& games,
                                            std::size_t most) {
    std::map<std::pair<int, int>, Row> rows;
    for (const GameResult& game : games) {
        if (const std::optional<Foresight> seen = foresight_in(game)) {
            rows[{seen->move - seen->other_move, game.number}] = {
                fmt::to_string(game.number),
                game.participant(seen->side).name,
                game.winner == seen->side ? "win" : "loss",
                fmt::to_string(seen->move),
                game.participant(opponent(seen->side)).name,
                fmt::to_string(seen->other_move)};
        }
    }
    SummaryTable table{"One engine saw the end long before the other",
                       {{"Game", "Engine", "Saw its", "At move", "Opponent", "At move"}}};
    for (auto row = rows.begin(); row != rows.end() && table.rows.size() <= most; ++row) {
        table.rows.push_back(std::move(row->second));
    }
    return rows.empty() ? std::nullopt : std::optional{table};
}

std::string summary_text(const MatchSummary& summary) {
    std::string text = fmt::format("{}: {}\n\n", summary.title, summary.conditions);
    for (const SummaryTable& table : summary.tables) {
        text += table_text(table) + '\n';
    }
    for (const std::string& line : summary.conclusions) {
        text += line + '\n';
    }
    return text;
}

std::string rating_list_text(const RatingList& list) {
    const auto whole = [](double elo) {
        return std::isinf(elo) ? "-" : fmt::to_string(std::lround(elo));
    };
    SummaryTable table{"", {{"Engine", "Elo", "95% from", "to", "Games"}}};
    for (const auto& [name, rating, games] : list.engines) {
        const auto [elo, low, high] = rating.estimate;
        table.rows.push_back({name, rating.estimate.is_unknown() ? "-" : whole(elo), whole(low),
                              whole(high), fmt::to_string(games)});
    }
    std::string text = table_text(table);
    for (const std::string& note : list.notes) {
        text += (&note == list.notes.data() ? "\n" : "") + note + '\n';
    }
    return text;
}

std::string running_score(const Standings& standings) {
    const MatchSettings& settings = standings.settings();
    int player = 0;  // In a round robin, the leader.
    for (int other = 1;
         settings.players.size() > 2 && !settings.gauntlet && other < std::ssize(settings.players);
         ++other) {
        if (standings.player(other).total.share() > standings.player(player).total.share()) {
            player = other;
        }
    }
    const MatchScore& score = standings.player(player).total;
    const std::string ratio =
        standings.test() ? fmt::format(" LLR {:.2f}", standings.test()->log_likelihood_ratio())
                         : "";
    return fmt::format("{} {}{} {}", tally_text(score), percent(score.share()), ratio,
                       settings.players[player].name);
}

}  // namespace zeno::tournaments
