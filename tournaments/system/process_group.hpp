#pragma once

#include <sys/types.h>

#include <array>

#include "tournaments/system/child_process.hpp"
#include "tournaments/system/descriptor.hpp"

namespace zeno::tournaments {

/// A POSIX process group that cannot outlive us. Its leader is a shell that waits on a pipe to
/// which we never write. However we end, the pipe closes and the shell kills the group. The group
/// also keeps the terminal's Ctrl-C from its members, where it would look like a crash.
class ProcessGroup {
public:
    ProcessGroup();
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    ~ProcessGroup();

    /// `streams` become its standard input, output and error. The caller must wait for it.
    [[nodiscard]] pid_t start(const Launch& launch, const std::array<int, 3>& streams) const;
    void set_suspended(bool is_suspended) const;

private:
    pid_t leader_ = 0;
    Descriptor lifeline_;
};

}  // namespace zeno::tournaments
