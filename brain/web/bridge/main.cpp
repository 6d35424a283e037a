#include <emscripten.h>

#include "brain/web/bridge/bridge.hpp"

EM_JS(void, zeno_progress, (int done, int total), { Module["onProgress"](done, total); })

/// The module's one entry. The answer is valid until the next call.
extern "C" const char* zeno_answer(const char* request, std::size_t request_size, const char* file,
                                   std::size_t file_size) {
    static zeno::web::Bridge bridge{zeno_progress};
    static std::string answer;
    answer = bridge.answer({request, request_size}, {file, file_size});
    return answer.c_str();
}
