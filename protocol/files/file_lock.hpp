#pragma once

#include <cstdint>
#include <filesystem>

namespace zeno::protocol {

/// Keeps other runs, and other locks of this run, off a file or folder until it is destroyed or
/// the process ends in any way. A file need not exist, and may be replaced while it is locked.
///
/// Boost's file_lock cannot serve: before 1.77 it takes no Unicode path on Windows.
class FileLock {
public:
    enum class IfHeld : std::uint8_t { wait, refuse };

    /// A refusal is a std::runtime_error: "another run is writing to PATH".
    FileLock(const std::filesystem::path& path, IfHeld if_held);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    ~FileLock();

private:
    /// Returns false if it is held. Throws std::system_error if it cannot be made.
    bool try_lock();

    std::filesystem::path lock_file_;
#ifdef _WIN32
    void* handle_ = nullptr;
#else
    int descriptor_ = -1;
#endif
};

}  // namespace zeno::protocol
