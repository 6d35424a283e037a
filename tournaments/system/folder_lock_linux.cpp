#include "tournaments/system/folder_lock.hpp"

#ifdef __linux__

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

#include "tournaments/system/descriptor.hpp"

namespace zeno::tournaments {

struct FolderLock::State {
    Descriptor folder;
};

FolderLock::FolderLock(const std::filesystem::path& folder) : state_(std::make_unique<State>()) {
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error) {
        throw std::system_error(error, "cannot create the folder " + folder.string());
    }
    state_->folder = Descriptor{open(folder.c_str(), O_RDONLY | O_CLOEXEC)};
    // Some network file systems have no locks, which is no reason to refuse them.
    if (flock(state_->folder.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        throw std::runtime_error("another run is writing to " + folder.string());
    }
}

FolderLock::~FolderLock() = default;

}  // namespace zeno::tournaments

#endif
