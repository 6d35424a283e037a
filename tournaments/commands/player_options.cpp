#include "tournaments/commands/player_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/program_options/parsers.hpp>
#include <map>
#include <set>

#include "protocol/files/text_file.hpp"
#include "protocol/text/fields.hpp"
#include "tournaments/commands/gomocup.hpp"
#include "tournaments/match/contents.hpp"

namespace zeno::tournaments {
namespace {

constexpr std::int64_t default_turn_ms = 100;
/// A node limit should not be cut short by a clock that nobody asked for.
constexpr std::int64_t turn_ms_under_node_limit = 60'000;
constexpr std::int64_t max_protocol_number = std::numeric_limits<std::int32_t>::max();

/// The options from one `--engine` up to the next.
using EngineOptions = std::multimap<std::string, std::string>;

/// What comes before the first `--engine` is for each engine that has no such option of its own.
std::vector<EngineOptions> group_by_engine(const protocol::Options& options) {
    constexpr std::array own_options{"name", "args", "dir", "info", "handshake"};
    EngineOptions common;
    std::vector<EngineOptions> engines;
    for (const boost::program_options::option& option : options.in_order()) {
        const std::string& key = option.string_key;
        if (key == "engine") {
            engines.emplace_back();
        } else if (!key.starts_with("engine-") && std::ranges::count(own_options, key) == 0) {
            continue;
        }
        EngineOptions& group = engines.empty() ? common : engines.back();
        if ((engines.empty() && key == "name") || (key != "info" && group.contains(key))) {
            throw std::invalid_argument(
                fmt::format("--{} goes once after the --engine that it is meant for", key));
        }
        group.emplace(key, option.value.empty() ? "" : option.value.front());
    }
    if (engines.empty()) {
        throw std::invalid_argument("--engine is required; see --help");
    }
    for (EngineOptions& own : engines) {
        EngineOptions all = common;
        std::erase_if(all, [&](const auto& entry) {
            return entry.first != "info" && own.contains(entry.first);
        });
        all.insert(own.begin(), own.end());
        own = std::move(all);
    }
    return engines;
}

std::optional<std::string> own_text(const EngineOptions& own, const std::string& key) {
    const auto found = own.find(key);
    return found == own.end() ? std::nullopt : std::optional{found->second};
}

Launch launch_from(const EngineOptions& own) {
    Launch launch = find_program(own_text(own, "engine").value_or(""));
    // No escape character: a backslash belongs to a Windows path.
    launch.arguments =
        boost::program_options::split_unix(own_text(own, "args").value_or(""), " \t", "'\"", "");
    if (const std::optional<std::string> folder = own_text(own, "dir")) {
        if (!std::filesystem::is_directory(protocol::path_from_utf8(*folder))) {
            throw std::invalid_argument(
                fmt::format("--dir {} is not a folder", protocol::excerpt(*folder)));
        }
        launch.folder = std::filesystem::canonical(protocol::path_from_utf8(*folder));
    }
    return launch;
}

std::vector<std::string> info_from(const EngineOptions& own) {
    std::vector<std::string> info;
    for (auto [entry, end] = own.equal_range("info"); entry != end; ++entry) {
        std::string& setting = info.emplace_back(entry->second);
        const std::size_t equals = setting.find('=');
        if (equals == 0 || equals == std::string::npos || protocol::printable(setting) != setting) {
            throw std::invalid_argument("--info needs KEY=VALUE, not " +
                                        protocol::excerpt(setting));
        }
        setting[equals] = ' ';
    }
    return info;
}

Player player_from(const EngineOptions& own, const protocol::Options& options) {
    const auto limit = [&](const std::string& name, std::int64_t most, std::int64_t fallback) {
        if (const std::optional<std::string> text = own_text(own, "engine-" + name)) {
            return protocol::parse_integer(*text, "--engine-" + name, 0, most);
        }
        return options.given(name) ? options.integer(name, 0, most) : fallback;
    };
    Player player;
    player.name = protocol::printable(own_text(own, "name").value_or(""));
    player.launch = launch_from(own);
    player.nodes = limit("nodes", std::numeric_limits<std::int64_t>::max(), 0);
    const std::optional<GomocupLeague> league = gomocup_league(options);
    player.memory_mb =
        limit("memory-mb", max_protocol_number, league ? GomocupLeague::memory_mb : 0);
    const std::int64_t match_ms =
        limit("match-ms", max_protocol_number, league ? league->match_ms : 0);
    const std::int64_t increment_ms = limit("increment-ms", max_protocol_number, 0);
    if (increment_ms > 0 && match_ms == 0) {
        throw std::invalid_argument(
            "--increment-ms adds to a game's clock, so it needs --match-ms");
    }
    std::int64_t usual_ms = player.nodes > 0 ? turn_ms_under_node_limit : default_turn_ms;
    if (match_ms > 0) {
        usual_ms = std::min(match_ms + increment_ms, max_protocol_number);
    }
    player.match_time = Milliseconds{match_ms};
    player.increment = Milliseconds{increment_ms};
    player.turn_time =
        Milliseconds{limit("turn-ms", max_protocol_number, league ? league->turn_ms : usual_ms)};
    player.info = info_from(own);
    player.handshake = own.contains("handshake");
    record_contents(player);
    return player;
}

/// A player without a name is called after its command, with a number if that is taken.
void give_distinct_names(std::vector<Player>& players) {
    std::set<std::string> taken;
    for (const Player& player : players) {
        if (!player.name.empty() && !taken.insert(player.name).second) {
            throw std::invalid_argument("two engines are named " + protocol::excerpt(player.name));
        }
    }
    for (Player& player : players) {
        std::string command = protocol::path_text(player.launch.program.filename());
        for (const std::string& argument : player.launch.arguments) {
            command += ' ' + argument;
        }
        for (int copy = 1; player.name.empty(); ++copy) {
            const std::string name =
                protocol::printable(copy > 1 ? fmt::format("{} #{}", command, copy) : command);
            player.name = taken.insert(name).second ? name : "";
        }
    }
}

}  // namespace

void add_player_options(protocol::Options& options) {
    options.list("engine", "PATH", "A brain; give one for self-play, or two or more")
        .list("name", "TEXT", "The name of the engine before it")
        .list("args", "TEXT", "Its arguments, split at spaces outside quotes")
        .list("dir", "DIR", "Its working folder (default: the program's own)")
        .list("info", "KEY=VALUE", "A further INFO line for it; may be repeated")
        .flag("handshake",
              "Make sure that it listens before each request, as is done for Rapfi and Embryo")
        .list("engine-turn-ms", "MS", "Its own --turn-ms")
        .list("engine-match-ms", "MS", "Its own --match-ms")
        .list("engine-increment-ms", "MS", "Its own --increment-ms")
        .list("engine-nodes", "N", "Its own --nodes")
        .list("engine-memory-mb", "MB", "Its own --memory-mb")
        .value("turn-ms", "MS",
               "Time for a move (default: 100; all of --match-ms; 60000 with --nodes)")
        .value("match-ms", "MS", "Time for all of an engine's moves in a game")
        .value("increment-ms", "MS", "Added to that time before each move")
        .value("nodes", "N", "Nodes for a move, sent as INFO max_node")
        .value("memory-mb", "MB", "Memory limit, announced and measured");
}

std::vector<Player> players_from(const protocol::Options& options) {
    std::vector<Player> players;
    for (const EngineOptions& own : group_by_engine(options)) {
        players.push_back(player_from(own, options));
    }
    if (players.size() == 1) {
        Player twin = players.front();
        twin.name += twin.name.empty() ? "" : " #2";
        players.push_back(twin);
    }
    give_distinct_names(players);
    return players;
}

}  // namespace zeno::tournaments
