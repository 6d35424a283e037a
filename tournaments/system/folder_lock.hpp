#pragma once

#include <filesystem>
#include <memory>

namespace zeno::tournaments {

/// Keeps other runs out of a folder. The system lets go of it when our process ends in any way.
class FolderLock {
public:
    /// Creates the folder if need be. Throws std::runtime_error if another run holds it.
    explicit FolderLock(const std::filesystem::path& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace zeno::tournaments
