#pragma once

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/pipe.hpp>
#include <cstdlib>
#include <iterator>
#include <string>

#include "tests/support/protocol_lines.hpp"

namespace zeno::test {

/// The environment may name another build of the brain, such as the Windows one under Wine.
inline std::string brain_path() {
    const char* const other = std::getenv("ZENO_BRAIN");
    return other != nullptr ? other : ZENO_BRAIN;
}

/// The real program behind real pipes. As under Piskvork, its standard error shares the pipe of
/// its replies, so that anything written there spoils one.
class BrainProcess {
public:
    explicit BrainProcess(const Lines& arguments = {})
        : child_(boost::process::exe = brain_path(), boost::process::args = arguments,
                 (boost::process::std_in < input_),
                 (boost::process::std_out & boost::process::std_err) > output_) {}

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
    boost::process::opstream input_;
    boost::process::ipstream output_;
    boost::process::child child_;
    std::string message_;
};

}  // namespace zeno::test
