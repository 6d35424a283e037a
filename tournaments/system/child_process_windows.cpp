#include "tournaments/system/child_process.hpp"

#ifdef _WIN32

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "protocol/files/file_io.hpp"
#include "protocol/support/program_path.hpp"
#include "tournaments/system/job.hpp"
#include "tournaments/system/output_pipe.hpp"

namespace zeno::tournaments {
namespace {

namespace fs = std::filesystem;

ChildProcess::Ending ending_of(DWORD code) {
    constexpr DWORD first_exception_code = 0xC0000000;
    if (code < first_exception_code) {
        return {fmt::format("exited with code {}", code)};
    }
    return {fmt::format("was ended by exception 0x{:X}", code), code == STATUS_CONTROL_C_EXIT};
}

/// Batch files are left out: the shell would take their arguments for commands.
bool is_runnable(const fs::path& path) {
    DWORD type = 0;
    return GetBinaryTypeW(path.c_str(), &type) != 0;
}

fs::path found_on_path(const fs::path& name) {
    std::wstring found(1 << 15, L'\0');
    found.resize(SearchPathW(nullptr, name.c_str(), L".exe", static_cast<DWORD>(found.size()),
                             found.data(), nullptr));
    return found;
}

/// The packages name the brain as Gomocup asks, with 64 in the name of the 64-bit one.
fs::path own_brain(std::string_view name) {
    if (name != "pbrain-zeno" && name != "pbrain-zeno.exe") {
        return {};
    }
    const fs::path folder = protocol::program_path().parent_path();
    return folder /
           (is_runnable(folder / "pbrain-zeno64.exe") ? "pbrain-zeno64.exe" : "pbrain-zeno.exe");
}

}  // namespace

Launch find_program(std::string_view name) {
    const fs::path path = protocol::path_from_utf8(name);
    for (const fs::path& candidate : {path, fs::path{path} += ".exe"}) {
        if (is_runnable(candidate)) {
            const fs::path program = fs::absolute(candidate).make_preferred();
            return {program, {}, program.parent_path()};
        }
    }
    for (const fs::path& found :
         {own_brain(name), path.has_parent_path() ? fs::path{} : found_on_path(path)}) {
        if (is_runnable(found)) {
            return {found, {}, fs::current_path()};
        }
    }
    throw std::runtime_error(fmt::format("the engine \"{}\" {}", name,
                                         fs::exists(path) ? "is not a program" : "does not exist"));
}

struct ChildProcess::State {
    Job job;
    Handle process;
    Handle in;
    OutputPipe out;
    OutputPipe errors;

    [[nodiscard]] bool ends_within(std::chrono::milliseconds timeout) const {
        return WaitForSingleObject(process.get(), static_cast<DWORD>(timeout.count())) ==
               WAIT_OBJECT_0;
    }
};

ChildProcess::ChildProcess(const Launch& launch) : state_(std::make_unique<State>()) {
    State& state = *state_;
    HANDLE reader = nullptr;
    HANDLE writer = nullptr;
    if (CreatePipe(&reader, &writer, nullptr, pipe_bytes) == 0) {
        throw_last_error("cannot open a pipe");
    }
    const Handle in{reader};
    state.in.reset(writer);
    make_inheritable(in);
    DWORD mode = PIPE_NOWAIT;
    SetNamedPipeHandleState(writer, &mode, nullptr, nullptr);

    state.process =
        state.job.start(launch, {reader, state.out.writer.get(), state.errors.writer.get()});
    state.out.writer.reset();
    state.errors.writer.reset();
}

ChildProcess::~ChildProcess() {
    TerminateProcess(state_->process.get(), 1);
}

void ChildProcess::write(std::string_view text) {
    // A failure shows when the reply does not come.
    DWORD count = 0;
    WriteFile(state_->in.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
}

ChildProcess::Output ChildProcess::read(std::chrono::milliseconds timeout) {
    State& state = *state_;
    // A program that it started may hold the pipe open after it is gone.
    const bool was_gone = state.ends_within({});
    state.out.keep_reading();
    state.errors.keep_reading();
    const std::array events{state.out.event(), state.errors.event()};
    const bool is_silent =
        !state.out.is_open() ||
        WaitForMultipleObjects(state.errors.is_open() ? 2 : 1, events.data(), FALSE,
                               static_cast<DWORD>(timeout.count())) == WAIT_TIMEOUT;
    Output output{state.out.take(), state.errors.take()};
    output.ended = !state.out.is_open() || (was_gone && is_silent);
    return output;
}

std::optional<ChildProcess::Ending> ChildProcess::wait_for_end(std::chrono::milliseconds timeout) {
    state_->in.reset();
    DWORD code = 0;
    if (!state_->ends_within(timeout) || GetExitCodeProcess(state_->process.get(), &code) == 0) {
        return std::nullopt;
    }
    return ending_of(code);
}

void ChildProcess::set_suspended(bool is_suspended) {
    state_->job.set_suspended(is_suspended);
}

std::uint64_t ChildProcess::peak_memory() const {
    return state_->job.peak_memory();
}

}  // namespace zeno::tournaments

#endif
