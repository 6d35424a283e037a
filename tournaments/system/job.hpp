#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tournaments/system/child_process.hpp"
#include "tournaments/system/handle.hpp"

namespace zeno::tournaments {

/// A Windows job whose processes cannot outlive us: however we end, its handle closes and the
/// system kills them. They do not get the console's Ctrl-C, which would look like a crash.
class Job {
public:
    Job();

    /// `streams` become its standard input, output and error, and must be inheritable.
    [[nodiscard]] Handle start(const Launch& launch, std::array<HANDLE, 3> streams) const;
    void set_suspended(bool is_suspended) const;
    /// The peak working sets of its living processes, added up.
    [[nodiscard]] std::uint64_t peak_memory() const;

private:
    [[nodiscard]] std::vector<Handle> processes(DWORD access) const;

    Handle job_;
};

}  // namespace zeno::tournaments
