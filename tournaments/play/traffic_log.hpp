#pragma once

#include <chrono>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <string_view>

namespace zeno::tournaments {

/// Every line to and from the engines, from all threads, with the seconds since the start.
class TrafficLog {
public:
    enum class Direction : char { sent = '<', received = '>', errors = '!' };

    /// Appends to the file. With an empty path it logs nothing.
    explicit TrafficLog(const std::filesystem::path& path);

    /// `text` may hold several lines.
    void write(int game, std::string_view engine, Direction direction, std::string_view text);

private:
    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    bool enabled_;
    std::mutex mutex_;
    std::ofstream file_;
};

}  // namespace zeno::tournaments
