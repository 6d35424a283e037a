#include "protocol/files/file_lock.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <cerrno>
#include <chrono>
#include <system_error>
#include <thread>

#include "protocol/files/file_io.hpp"

namespace zeno::protocol {
namespace {

constexpr std::chrono::milliseconds lock_retry_interval{20};

}  // namespace

FileLock::FileLock(const std::filesystem::path& path, IfHeld if_held) {
    try {
        // A file of its own, since a save replaces the one that it guards.
        lock_file_ = (is_directory(path) ? path / "" : link_target(path)) += ".zeno-lock";
        while (!try_lock()) {
            if (if_held == IfHeld::refuse) {
                throw std::runtime_error("another run is writing to " + path_text(path));
            }
            std::this_thread::sleep_for(lock_retry_interval);
        }
    } catch (const std::system_error& error) {
        refuse_file("write", path, error.code().message());
    }
}

#ifdef _WIN32

bool FileLock::try_lock() {
    // Access is denied for a moment while the last holder's file is being deleted.
    constexpr int attempts = 10;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        handle_ = CreateFileW(lock_file_.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS,
                              FILE_FLAG_DELETE_ON_CLOSE, nullptr);
        if (handle_ != INVALID_HANDLE_VALUE || GetLastError() == ERROR_SHARING_VIOLATION) {
            return handle_ != INVALID_HANDLE_VALUE;
        }
        std::this_thread::sleep_for(lock_retry_interval);
    }
    throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

FileLock::~FileLock() {
    CloseHandle(handle_);
}

#else

bool FileLock::try_lock() {
    for (;; close(descriptor_)) {
        descriptor_ = open(lock_file_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) {
            throw std::system_error(errno, std::generic_category());
        }
        // Some network file systems have no locks, which is no reason to refuse them.
        if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
            close(descriptor_);
            return false;
        }
        // The last holder may have removed the file since we opened it.
        if (struct stat status{}; fstat(descriptor_, &status) != 0 || status.st_nlink > 0) {
            return true;
        }
    }
}

FileLock::~FileLock() {
    unlink(lock_file_.c_str());
    close(descriptor_);
}

#endif

}  // namespace zeno::protocol
