#include <fmt/format.h>

#include <csignal>
#include <iostream>
#include <set>

#include "brain/commands/command.hpp"
#include "brain/commands/ini_files.hpp"
#include "protocol/session/serve.hpp"
#include "protocol/session/standard_streams.hpp"
#include "protocol/support/program_path.hpp"
#include "protocol/text/encoding.hpp"

namespace zeno::brain {
namespace {

void declare_protocol(Options& options) {
    declare_style_options(options, top_level);
    options.flag("ponder", "think on the opponent's time, as after INFO pondering 1")
        .flag("vary", "vary among equal moves, as after INFO game_type 0")
        .flag("force-utf8", "Yixin-Board passes this; all output is UTF-8 anyway");
}

struct BrainOptions {
    Settings settings;
    Style style;
};

/// What the ini files' options and the command line come to. Throws if one of them is bad.
BrainOptions combined(const std::vector<IniOption>& from_files, const Options& given) {
    std::vector<std::string> arguments;
    std::set<std::string> taken;
    for (const IniOption& option : from_files) {
        const bool is_first = taken.insert(option.name).second && !given.given(option.name);
        // Of two values for one constant the later wins, so these go in reverse.
        if ((is_first || option.name == "tune") && !option.argument.empty()) {
            arguments.insert(arguments.begin(), option.argument);
        }
    }
    for (const auto& option : given.in_order()) {
        arguments.insert(arguments.end(), option.original_tokens.begin(),
                         option.original_tokens.end());
    }
    Options options{""};
    declare_protocol(options);
    declare_engine_options(options);
    static_cast<void>(options.parse(arguments));
    BrainOptions brain{engine_settings(options), playing_style(options)};
    brain.style.ponders = options.given("ponder");
    brain.style.varies = options.given("vary");
    return brain;
}

/// Leaves out the files' bad lines, with a notice for each.
BrainOptions brain_options(IniFiles& files, const Options& given) {
    try {
        return combined(files.options, given);
    } catch (const std::exception&) {
        // Lines are tried singly only now, since that opens a book or weights twice.
        std::erase_if(files.options, [&](const IniOption& option) {
            try {
                static_cast<void>(combined({option}, Options{""}));
                return false;
            } catch (const std::exception& error) {
                files.notices.push_back(fmt::format("ignored {}: {}", option.place, error.what()));
                return true;
            }
        });
        return combined(files.options, given);
    }
}

void speak_protocol(const Options& options) {
    // Managers read a line into a small fixed buffer.
    constexpr std::size_t longest_notice = 240;
    IniFiles files = read_ini_files(protocol::program_path());
    BrainOptions brain = brain_options(files, options);
    for (std::string& notice : files.notices) {
        notice = protocol::printable(notice.substr(0, longest_notice));
    }
    protocol::Session session{std::move(brain.settings), std::move(brain.style),
                              std::move(files.notices)};
#ifdef SIGPIPE
    // A manager may close the pipes while a move is on its way, and that is no crash.
    std::signal(SIGPIPE, SIG_IGN);
#endif
    // Gives the input a buffer of its own, which reads in blocks and knows what has arrived.
    std::ios::sync_with_stdio(false);
    protocol::exit_when_output_closes();
    protocol::serve(std::cin, std::cout, session,
                    {protocol::is_input_scripted, protocol::exit_after_failed_write});
}

}  // namespace

Command protocol_command() {
    return {"", "Speak the Gomocup protocol on standard input and output", declare_protocol,
            speak_protocol};
}

}  // namespace zeno::brain
