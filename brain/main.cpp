#include "brain/commands/dispatch.hpp"
#include "protocol/support/startup.hpp"

int main(int argc, char** argv) {
    return zeno::protocol::run_program("pbrain-zeno", argc, argv,
                                       [](const std::vector<std::string>& arguments) {
                                           zeno::brain::dispatch(arguments);
                                           return 0;
                                       });
}
