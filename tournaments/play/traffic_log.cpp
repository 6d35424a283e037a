#include "tournaments/play/traffic_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "protocol/files/text_file.hpp"

namespace zeno::tournaments {

TrafficLog::TrafficLog(const std::filesystem::path& path) : enabled_(!path.empty()) {
    if (enabled_) {
        file_.open(path, std::ios::app | std::ios::binary);
        if (!file_) {
            throw std::system_error(errno, std::generic_category(),
                                    "cannot write " + protocol::path_text(path));
        }
    }
}

void TrafficLog::write(int game, std::string_view engine, Direction direction,
                       std::string_view text) {
    if (!enabled_) {
        return;
    }
    const std::scoped_lock lock{mutex_};
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - started_;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        file_ << fmt::format("{:.3f} game {} {} {} {}\n", time.count(), game, engine,
                             static_cast<char>(direction), protocol::printable(line));
    }
    file_.flush();
}

}  // namespace zeno::tournaments
