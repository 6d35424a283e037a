#include <csignal>
#include <iostream>

#include "brain/commands/command.hpp"
#include "protocol/session/serve.hpp"
#include "protocol/session/standard_streams.hpp"

namespace zeno::brain {
namespace {

void declare_protocol(Options& options) {
    declare_style_options(options, top_level);
    options.flag("ponder", "think on the opponent's time, as after INFO pondering 1");
}

void speak_protocol(const Options& options) {
    const Settings settings = engine_settings(options);
    Style style = playing_style(options);
    style.ponders = options.given("ponder");
#ifdef SIGPIPE
    // A manager may close the pipes while a move is on its way, and that is no crash.
    std::signal(SIGPIPE, SIG_IGN);
#endif
    // Gives the input a buffer of its own, which reads in blocks and knows what has arrived.
    std::ios::sync_with_stdio(false);
    protocol::exit_when_output_closes();
    protocol::serve(std::cin, std::cout, settings, style, protocol::is_input_scripted);
}

}  // namespace

Command protocol_command() {
    return {"", "Speak the Gomocup protocol on standard input and output", declare_protocol,
            speak_protocol};
}

}  // namespace zeno::brain
