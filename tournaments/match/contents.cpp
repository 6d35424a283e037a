#include "tournaments/match/contents.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>
#include <fstream>
#include <mutex>
#include <stdexcept>
#include <tuple>

#include "protocol/files/text_file.hpp"
#include "protocol/text/fields.hpp"

namespace zeno::tournaments {
namespace {

namespace fs = std::filesystem;

/// Empty unless the path is a regular file. A file is read again only once it has been touched.
std::string content_digest(const fs::path& path) {
    static std::mutex mutex;
    static std::map<std::tuple<fs::path, std::uintmax_t, fs::file_time_type>, std::string> known;
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) {
        return {};
    }
    const std::scoped_lock lock{mutex};
    std::string& digest = known[{path, file_size(path, ignored), last_write_time(path, ignored)}];
    if (digest.empty()) {
        boost::crc_optimal<64, 0x42f0e1eba9ea3693, ~0ULL, ~0ULL, true, true> crc;  // That of xz.
        std::ifstream file{path, std::ios::binary};
        std::string block(1 << 16, '\0');
        while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
            crc.process_bytes(block.data(), static_cast<std::size_t>(file.gcount()));
        }
        digest = fmt::format("{:016x}", crc.checksum());
    }
    return digest;
}

/// Notes the digest of the file with this name in the folder, if there is one.
void record_file(Player& player, const fs::path& folder, std::string_view name) {
    const std::string digest = content_digest(folder / protocol::path_from_utf8(name));
    if (!digest.empty()) {
        player.file_digests.emplace(protocol::printable(name), digest);
    }
}

void record_options_files(Player& player) {
    std::error_code ignored;
    const fs::path program = weakly_canonical(player.launch.program, ignored);
    const fs::path folder = program.parent_path();
    const std::string stem = protocol::path_to_utf8(program.stem());
    record_file(player, folder, "config.toml");
    for (const std::string& name : {stem.substr(stem.find('-') + 1), std::string{"zeno"}}) {
        record_file(player, folder, name + ".ini");
        std::ifstream file{folder / protocol::path_from_utf8(name + ".ini")};
        for (std::string line; std::getline(file, line);) {
            const std::string_view option = std::string_view{line}.substr(0, line.find('#'));
            const std::string_view value = protocol::trimmed(option.substr(option.find('=') + 1));
            record_file(player, folder, protocol::printable(value));
        }
    }
}

}  // namespace

void record_contents(Player& player) {
    const fs::path& folder = player.launch.folder;
    player.program_digest = content_digest(player.launch.program);
    for (const std::string_view argument : player.launch.arguments) {
        record_file(player, folder, argument);
        record_file(player, folder, argument.substr(argument.find('=') + 1));
    }
    for (const std::string& setting : player.info) {
        record_file(player, folder, protocol::split_word(setting).second);
    }
    record_options_files(player);
}

void require_same_program(const Player& player) {
    if (!player.program_digest.empty() &&
        content_digest(player.launch.program) != player.program_digest) {
        throw std::runtime_error(protocol::path_text(player.launch.program) +
                                 " has changed during the match; put it back to resume");
    }
}

}  // namespace zeno::tournaments
