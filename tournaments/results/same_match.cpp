#include "tournaments/results/same_match.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "protocol/files/file_io.hpp"
#include "tournaments/results/results_json.hpp"

namespace zeno::tournaments {
namespace {

void extend_match(MatchSettings& settings, int games) {
    if (games > settings.games && settings.games % 2 == 1 && settings.players.size() > 2) {
        settings.earlier_odd_games.push_back(settings.games);
    }
    settings.games = std::max(settings.games, games);
}

void fill_in_digests(Player& player, const Player& model) {
    if (player.program_digest.empty()) {
        player.program_digest = model.program_digest;
        player.file_digests = model.file_digests;
    }
}

std::size_t common_players(const MatchSettings& a, const MatchSettings& b) {
    return std::min(a.players.size(), b.players.size());
}

/// The first of a player's files whose content differs.
std::optional<std::string> changed_file(const Player& found, const Player& wanted) {
    if (found.program_digest != wanted.program_digest) {
        return protocol::path_text(wanted.launch.program);
    }
    for (const auto& [name, digest] : found.file_digests) {
        const auto other = wanted.file_digests.find(name);
        if (found.launch.arguments == wanted.launch.arguments &&
            (other == wanted.file_digests.end() || other->second != digest)) {
            return protocol::path_text(protocol::path_from_utf8(name));
        }
    }
    return std::nullopt;
}

}  // namespace

MatchSettings continued(MatchSettings wanted, const MatchSettings& found) {
    if (found.begun_by_0_1_0) {
        wanted.begun_by_0_1_0 = true;
        wanted.generated_openings = wanted.self_play = false;
    }
    MatchSettings extended = found;
    extend_match(extended, wanted.games);
    wanted.earlier_odd_games = extended.earlier_odd_games;
    for (std::size_t i = 0; i < common_players(wanted, found); ++i) {
        // But for its options, a file that was not there at first is the engine's own, like a log.
        const Player& earlier = found.players[i];
        std::erase_if(wanted.players[i].file_digests, [&](const auto& file) {
            return !earlier.program_digest.empty() && !earlier.file_digests.contains(file.first) &&
                   !file.first.ends_with(".ini") && !file.first.ends_with(".toml");
        });
    }
    return wanted;
}

std::optional<std::string> match_mismatch(MatchSettings found, const MatchSettings& wanted) {
    extend_match(found, wanted.games);
    found.begun_by_0_1_0 = wanted.begun_by_0_1_0;
    for (std::size_t i = 0; i < common_players(found, wanted); ++i) {
        fill_in_digests(found.players[i], wanted.players[i]);
        if (const auto file = changed_file(found.players[i], wanted.players[i])) {
            return fmt::format(
                "holds a match of another build of {}: {} is not the file that it "
                "was played with",
                found.players[i].name, *file);
        }
    }
    const std::optional<std::string> difference = settings_difference(found, wanted);
    return difference ? "holds a match with other settings: its " + *difference : difference;
}

void align_shards(MatchSettings& first, MatchSettings& other) {
    first.shard = other.shard = {};
    first.begun_by_0_1_0 = other.begun_by_0_1_0 = first.begun_by_0_1_0 || other.begun_by_0_1_0;
    for (std::size_t i = 0; i < common_players(first, other); ++i) {
        Player& model = first.players[i];
        Player& player = other.players[i];
        if (!model.program_digest.empty() && model.program_digest == player.program_digest) {
            player.launch.program = model.launch.program;
            player.launch.folder = model.launch.folder;
        }
        fill_in_digests(model, player);
        fill_in_digests(player, model);
    }
}

}  // namespace zeno::tournaments
