#pragma once

#if __has_include(<boost/process/v1/child.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/pipe.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
#endif
#include <fcntl.h>

#include <cstdlib>
#include <iterator>
#include <string>

#include "tests/support/protocol_lines.hpp"

namespace zeno::test {

#if __has_include(<boost/process/v1/child.hpp>)
namespace process = boost::process::v1;
#else
namespace process = boost::process;
#endif

/// The environment may name another build of the brain, such as the Windows one under Wine.
inline std::string brain_path() {
    const char* const other = std::getenv("ZENO_BRAIN");
    return other != nullptr ? other : ZENO_BRAIN;
}

/// The child must not inherit the reading end, or it would never see that closed.
inline process::pipe private_pipe() {
    process::pipe pipe;
    fcntl(pipe.native_source(), F_SETFD, FD_CLOEXEC);
    return pipe;
}

/// The real program behind real pipes. As under Piskvork, its standard error shares the pipe of
/// its replies, so that anything written there spoils one.
class BrainProcess {
public:
    explicit BrainProcess(const Lines& arguments = {})
        : output_(private_pipe()),
          child_(process::exe = brain_path(), process::args = arguments, (process::std_in < input_),
                 (process::std_out & process::std_err) > output_) {}

    void send(const std::string& text) { input_ << text << std::flush; }
    void close_input() { input_.pipe().close(); }
    void close_output() { output_.pipe().close(); }

    /// The next line that is no MESSAGE; empty at the end of the output.
    std::string reply() {
        std::string line;
        while (std::getline(output_, line) && line.starts_with("MESSAGE ")) {
            message_ = line;
        }
        return line;
    }
    [[nodiscard]] const std::string& last_message() const { return message_; }

    /// All that the program writes until it ends.
    std::string rest() { return {std::istreambuf_iterator<char>{output_}, {}}; }
    int exit_code() {
        child_.wait();
        return child_.exit_code();
    }

private:
    process::opstream input_;
    process::ipstream output_;
    process::child child_;
    std::string message_;
};

}  // namespace zeno::test
