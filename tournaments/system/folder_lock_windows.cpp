#include "tournaments/system/folder_lock.hpp"

#ifdef _WIN32

#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "tournaments/system/handle.hpp"

namespace zeno::tournaments {

struct FolderLock::State {
    Handle file;
};

FolderLock::FolderLock(const std::filesystem::path& folder) : state_(std::make_unique<State>()) {
    std::error_code error;
    if (std::filesystem::create_directories(folder, error); error) {
        throw std::system_error(error, "cannot create the folder " + protocol::path_text(folder));
    }
    // A file that we share with nobody, and that the system deletes when we let go.
    const HANDLE file = CreateFileW((folder / ".lock").c_str(), GENERIC_WRITE, 0, nullptr,
                                    OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (file != INVALID_HANDLE_VALUE) {
        state_->file.reset(file);
    } else if (GetLastError() == ERROR_SHARING_VIOLATION) {
        throw std::runtime_error("another run is writing to " + protocol::path_text(folder));
    }
}

FolderLock::~FolderLock() = default;

}  // namespace zeno::tournaments

#endif
