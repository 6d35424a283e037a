#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zeno::tournaments {

struct Launch {
    std::filesystem::path program;
    std::vector<std::string> arguments;
    std::filesystem::path folder;
};

/// A path becomes absolute and runs in its own folder. A bare name that is no file here is looked
/// for on PATH and runs in the current one; pbrain-zeno is first looked for beside this program.
/// Throws std::runtime_error if it cannot be run.
[[nodiscard]] Launch find_program(std::string_view name);

/// A program behind pipes. It and all that it starts end with this object, or with our own
/// process, even if that is killed. Boost.Process offers neither that nor the memory figure.
class ChildProcess {
public:
    /// Valid until the next `read`.
    struct Output {
        std::string_view out;
        std::string_view errors;
        bool ended = false;  ///< Nothing more will come.
    };
    struct Ending {
        std::string description;   ///< Such as "exited with code 1".
        bool was_told_to = false;  ///< By a signal that asks to terminate.
    };

    /// Throws std::runtime_error if the system cannot start it.
    explicit ChildProcess(const Launch& launch);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Never blocks. What a program leaves unread beyond a full pipe is dropped.
    void write(std::string_view text);
    /// Returns as soon as there is output, and with none after the timeout.
    [[nodiscard]] Output read(std::chrono::milliseconds timeout);
    /// Closes its input and waits for it to exit. Nothing if it is still running.
    std::optional<Ending> wait_for_end(std::chrono::milliseconds timeout);
    /// Stops it and its descendants, or lets them go on. Calls must alternate.
    void set_suspended(bool is_suspended);
    /// The peak resident bytes of it and its living descendants, added up.
    [[nodiscard]] std::uint64_t peak_memory() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace zeno::tournaments
