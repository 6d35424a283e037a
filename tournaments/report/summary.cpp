#include "tournaments/report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/text/notation.hpp"

namespace zeno::tournaments {
namespace {

using Row = std::vector<std::string>;

std::string percent(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

std::string tally_text(const Score& score) {
    return fmt::format("+{} ={} -{}", score.wins, score.draws, score.losses);
}

/// A row for each player, best first: its name, and then what `cells` makes of its index.
template <typename Cells>
SummaryTable player_table(const Standings& standings, std::string title, Row headings,
                          Cells cells) {
    headings.insert(headings.begin(), "Engine");
    SummaryTable table{std::move(title), {std::move(headings)}};
    for (const int player : standings.ranking()) {
        Row& row = table.rows.emplace_back(cells(player));
        row.insert(row.begin(), standings.settings().players[player].name);
    }
    return table;
}

SummaryTable score_table(const Standings& standings) {
    const Row headings{"Games", "Wins", "Draws", "Losses", "Score", "Elo [95% interval]"};
    return player_table(standings, "Standings", headings, [&](int player) {
        const Score& score = standings.player(player).total;
        return Row{fmt::to_string(score.games()),
                   fmt::to_string(score.wins),
                   fmt::to_string(score.draws),
                   fmt::to_string(score.losses),
                   score.games() > 0 ? percent(score.share()) : "-",
                   elo_text(estimate_elo(score.pairs))};
    });
}

SummaryTable cross_table(const Standings& standings) {
    const std::vector<int> ranking = standings.ranking();
    Row headings;
    for (const int player : ranking) {
        headings.push_back(standings.settings().players[player].name);
    }
    return player_table(standings, "Cross-table", headings, [&](int player) {
        Row row;
        for (const int other : ranking) {
            const Score& score = standings.player(player).against[other];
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

SummaryTable resources_table(const Standings& standings) {
    const Row headings{
        "Turn time",     "Mean move",   fmt::format("Over by {} ms", Usage::late_margin.count()),
        "Worst overrun", "Peak memory", "Fouls",
        "Faults"};
    const auto in_ms = [](std::chrono::duration<double, std::milli> time) {
        return fmt::format("{:.1f} ms", time.count());
    };
    return player_table(standings, "Time, memory and faults", headings, [&](int index) {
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

std::string pairing_text(const Standings& standings, Pairing pairing) {
    const Score& score = standings.player(pairing.first).against[pairing.second];
    const std::vector<Player>& players = standings.settings().players;
    return fmt::format("{} against {}: {} games, {}, pairs {}, Elo {}", players[pairing.first].name,
                       players[pairing.second].name, score.games(), percent(score.share()),
                       fmt::join(score.pairs.counts, " "), elo_text(estimate_elo(score.pairs)));
}

std::string sprt_text(const Sprt& test, const SprtState& state) {
    constexpr std::array verdicts{"undecided", "passed (H1 accepted)", "failed (H0 accepted)"};
    return fmt::format("SPRT [{:g}, {:g}] {} after {} pairs: LLR {:.2f}, bounds {:.2f} and {:.2f}",
                       test.elo0, test.elo1, verdicts.at(static_cast<std::size_t>(state.verdict)),
                       state.pairs, state.log_likelihood_ratio, test.lower_bound(),
                       test.upper_bound());
}

std::vector<std::string> conclusions(const Standings& standings) {
    std::vector<std::string> lines;
    for (const Pairing pairing : standings.schedule().pairings()) {
        if (standings.player(pairing.first).against[pairing.second].games() > 0) {
            lines.push_back(pairing_text(standings, pairing));
        }
    }
    if (const int repeats = standings.repeats(); repeats > 0) {
        lines.push_back(fmt::format(
            "Warning: {} of {} games repeat an earlier game exactly, and add no evidence. "
            "`zeno-match openings` makes more openings.",
            repeats, standings.games()));
    }
    if (const std::optional<Sprt>& test = standings.settings().sprt) {
        lines.push_back(sprt_text(*test, standings.sprt()));
    }
    return lines;
}

/// Counts UTF-8 characters, not their bytes.
std::size_t text_width(std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return (c & 0xc0) != 0x80; });
}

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

}  // namespace

Summary summarise(const Standings& standings) {
    const MatchSettings& settings = standings.settings();
    const std::vector<Player>& players = settings.players;
    return {players.size() == 2
                ? fmt::format("{} against {}", players[0].name, players[1].name)
                : fmt::format("{} of {} engines", settings.gauntlet ? "Gauntlet" : "Round robin",
                              players.size()),
            fmt::format("{} {}x{}, {} of {} games{}", protocol::rule_name(settings.rule),
                        settings.size.width, settings.size.height, standings.games(),
                        standings.schedule().shard_size(),
                        settings.shard.count > 1 ? ", shard " + shard_name(settings.shard) : ""),
            {score_table(standings), cross_table(standings), resources_table(standings)},
            conclusions(standings)};
}

std::string summary_text(const Summary& summary) {
    std::string text = fmt::format("{}: {}\n\n", summary.title, summary.conditions);
    for (const SummaryTable& table : summary.tables) {
        text += table_text(table) + '\n';
    }
    for (const std::string& line : summary.conclusions) {
        text += line + '\n';
    }
    return text;
}

std::string running_score(const Standings& standings) {
    const MatchSettings& settings = standings.settings();
    const bool follows_first = settings.players.size() == 2 || settings.gauntlet;
    const int player = follows_first ? 0 : standings.ranking().front();
    const Score& score = standings.player(player).total;
    const std::string ratio =
        settings.sprt ? fmt::format(" LLR {:.2f}", standings.sprt().log_likelihood_ratio) : "";
    return fmt::format("{} {}{} {}", tally_text(score), percent(score.share()), ratio,
                       settings.players[player].name);
}

}  // namespace zeno::tournaments
