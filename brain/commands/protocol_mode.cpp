#include <csignal>
#include <iostream>

#include "brain/commands/command.hpp"
#include "protocol/session/serve.hpp"

namespace zeno::brain {
namespace {

void speak_protocol(const Values& values) {
    const Settings settings = engine_settings(values);
#ifdef SIGPIPE
    // A manager may close the pipes while a move is on its way, and that is no crash.
    std::signal(SIGPIPE, SIG_IGN);
#endif
    // Gives the input a buffer of its own, which reads in blocks and knows what has arrived.
    std::ios::sync_with_stdio(false);
    serve(std::cin, std::cout, settings);
}

}  // namespace

Command protocol_command() {
    return {"", "Speak the Gomocup protocol on standard input and output",
            [](Options& /*options*/) {}, speak_protocol};
}

}  // namespace zeno::brain
