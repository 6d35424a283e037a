#include "tournaments/system/child_process.hpp"

#ifdef __linux__

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <span>
#include <sstream>
#include <system_error>
#include <thread>

#include "protocol/support/program_path.hpp"
#include "tournaments/system/process_group.hpp"

namespace zeno::tournaments {
namespace {

namespace fs = std::filesystem;

/// Reads a pipe that `poll` has found ready, and closes it at its end.
std::string_view read_ready(Descriptor& pipe, const pollfd& polled, std::span<char> buffer) {
    if (polled.revents == 0) {
        return {};
    }
    const ssize_t count = ::read(pipe.number(), buffer.data(), buffer.size());
    if (count == 0) {
        pipe.close();
    }
    return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

ChildProcess::Ending ending_of(int status) {
    if (WIFEXITED(status)) {
        return {fmt::format("exited with code {}", WEXITSTATUS(status))};
    }
    const int signal = WTERMSIG(status);
    return {fmt::format("was ended by signal {} ({})", signal, strsignal(signal)),
            signal == SIGTERM || signal == SIGINT || signal == SIGHUP};
}

std::uint64_t peak_memory_of_tree(pid_t pid) {
    const fs::path folder = fmt::format("/proc/{}", pid);
    constexpr std::string_view peak_key = "VmHWM:";
    std::uint64_t bytes = 0;
    std::ifstream status{folder / "status"};
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(peak_key)) {
            bytes = std::stoull(line.substr(peak_key.size())) * 1024;
        }
    }
    std::error_code gone;
    for (fs::directory_iterator thread{folder / "task", gone}; thread != fs::directory_iterator{};
         thread.increment(gone)) {
        std::ifstream children{thread->path() / "children"};
        for (pid_t child = 0; children >> child;) {
            bytes += peak_memory_of_tree(child);
        }
    }
    return bytes;
}

bool is_runnable(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

fs::path found_on_path(const fs::path& name) {
    const char* const search_path = name.has_parent_path() ? nullptr : std::getenv("PATH");
    std::istringstream folders{search_path != nullptr ? search_path : ""};
    for (std::string folder; std::getline(folders, folder, ':');) {
        if (is_runnable(folder / name)) {
            return fs::absolute(folder / name);
        }
    }
    return {};
}

}  // namespace

Launch find_program(std::string_view name) {
    const fs::path path{name};
    if (is_runnable(path)) {
        const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
        return {folder / path.filename(), {}, folder};
    }
    std::error_code ignored;
    const fs::path found = found_on_path(path);
    const fs::path beside = protocol::program_path().parent_path() / path;
    if (name == "pbrain-zeno" && is_runnable(beside) && !equivalent(beside, found, ignored)) {
        return {beside, {}, fs::current_path()};
    }
    if (!found.empty()) {
        return {found, {}, fs::current_path()};
    }
    throw std::runtime_error(fmt::format("the engine \"{}\" {}", name,
                                         fs::exists(path) ? "is not a program" : "does not exist"));
}

struct ChildProcess::State {
    static constexpr std::size_t buffer_bytes = 1 << 14;

    ProcessGroup group;
    pid_t pid = 0;
    std::optional<Ending> ending;
    Descriptor in;
    Descriptor out;
    Descriptor errors;
    std::array<char, buffer_bytes> out_buffer{};
    std::array<char, buffer_bytes> errors_buffer{};

    bool has_ended() {
        int status = 0;
        if (!ending && waitpid(pid, &status, WNOHANG) == pid) {
            ending = ending_of(status);
        }
        return ending.has_value();
    }
};

ChildProcess::ChildProcess(const Launch& launch) : state_(std::make_unique<State>()) {
    std::signal(SIGPIPE, SIG_IGN);  // Writing to a program that has died must not end us too.
    Pipe in;
    Pipe out;
    Pipe errors;
    fcntl(in.writer.number(), F_SETFL, O_NONBLOCK);
    state_->pid = state_->group.start(
        launch, {in.reader.number(), out.writer.number(), errors.writer.number()});
    state_->in = std::move(in.writer);
    state_->out = std::move(out.reader);
    state_->errors = std::move(errors.reader);
}

ChildProcess::~ChildProcess() {
    if (!state_->ending) {
        kill(state_->pid, SIGKILL);
        waitpid(state_->pid, nullptr, 0);
    }
}

void ChildProcess::write(std::string_view text) {
    // A failure shows when the reply does not come.
    [[maybe_unused]] const ssize_t count = ::write(state_->in.number(), text.data(), text.size());
}

ChildProcess::Output ChildProcess::read(std::chrono::milliseconds timeout) {
    State& state = *state_;
    std::array<pollfd, 2> pipes{
        {{state.out.number(), POLLIN, 0}, {state.errors.number(), POLLIN, 0}}};
    if (poll(pipes.data(), pipes.size(), static_cast<int>(timeout.count())) == 0) {
        // A program that it started may hold the pipe open after it is gone.
        return {{}, {}, state.has_ended() && poll(pipes.data(), pipes.size(), 0) == 0};
    }
    return {read_ready(state.out, pipes[0], state.out_buffer),
            read_ready(state.errors, pipes[1], state.errors_buffer), state.out.number() < 0};
}

std::optional<ChildProcess::Ending> ChildProcess::wait_for_end(std::chrono::milliseconds timeout) {
    state_->in.close();
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (!state_->has_ended() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::microseconds{500});
    }
    return state_->ending;
}

void ChildProcess::set_suspended(bool is_suspended) {
    state_->group.set_suspended(is_suspended);
}

std::uint64_t ChildProcess::peak_memory() const {
    return state_->ending ? 0 : peak_memory_of_tree(state_->pid);
}

}  // namespace zeno::tournaments

#endif
