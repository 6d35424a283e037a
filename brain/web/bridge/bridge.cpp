#include "brain/web/bridge/bridge.hpp"

#include <new>
#include <stdexcept>
#include <utility>

#include "brain/web/bridge/calls.hpp"

namespace zeno::web {
namespace {

Json dispatch(const Json& call, std::string_view file, Chooser& chooser,
              const Progress& on_progress) {
    if (call.contains("megabytes")) {
        Settings settings;
        settings.memory_bytes = std::uint64_t{call["megabytes"].get<unsigned>()} << 20;
        chooser.configure(std::move(settings));
    }
    const std::pair<std::string_view, std::function<Json()>> handlers[] = {
        {"choices", [] { return choices(); }},
        {"view", [&] { return view(call); }},
        {"read", [&] { return read_record(call, file); }},
        {"link", [&] { return read_link(call); }},
        {"write", [&] { return write_record(call); }},
        {"decide", [&] { return decide(call, chooser); }},
        {"analyse", [&] { return analyse(call, chooser.engine()); }},
        {"solve", [&] { return solve_problem(call, chooser.engine().settings()); }},
        {"review", [&] { return review(call, chooser.engine(), on_progress); }},
        {"bench", [&] { return bench(call); }}};
    for (const auto& [name, handle] : handlers) {
        if (name == text_at(call, "call")) {
            return handle();
        }
    }
    throw std::invalid_argument("there is no such call");
}

}  // namespace

Bridge::Bridge(Progress on_progress) : on_progress_(std::move(on_progress)), chooser_({}, {}) {
    chooser_.set_varies(true);
}

std::string Bridge::answer(std::string_view request, std::string_view file) {
    Json result;
    try {
        result = dispatch(Json::parse(request), file, chooser_, on_progress_);
    } catch (const std::bad_alloc&) {
        result["error"] = "the browser gives too little memory for this";
    } catch (const std::exception& error) {
        result["error"] = error.what();
    }
    // An error may quote a file's bytes.
    return result.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace zeno::web
