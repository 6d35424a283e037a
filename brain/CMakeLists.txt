# The terminal game and the review, apart from their options, so that tests can link them.
add_library(zeno_brain STATIC)
zeno_sources(zeno_brain play/*.cpp review/*.cpp)
zeno_embed(zeno_brain review/review_page.css review/review_page.js)
zeno_warnings(zeno_brain)
target_link_libraries(zeno_brain PUBLIC zeno_protocol PRIVATE nlohmann_json::nlohmann_json)

add_executable(pbrain-zeno main.cpp)
zeno_sources(pbrain-zeno commands/*.cpp)
zeno_warnings(pbrain-zeno)
target_link_libraries(pbrain-zeno
    PRIVATE zeno_brain nlohmann_json::nlohmann_json)

# Without ncurses, `play` has only its line mode. The static libraries are preferred, because each
# shared one would add to the start-up of every tournament game.
if(NOT WIN32)
    find_library(ZENO_NCURSESW NAMES libncursesw.a ncursesw)
    find_library(ZENO_TINFO NAMES libtinfow.a libtinfo.a tinfow tinfo)
endif()
if(ZENO_NCURSESW AND ZENO_TINFO)
    zeno_sources(pbrain-zeno screen/*.cpp)
    target_compile_definitions(pbrain-zeno PRIVATE ZENO_FULL_SCREEN NCURSES_NOMACROS)
    target_link_libraries(pbrain-zeno PRIVATE ${ZENO_NCURSESW} ${ZENO_TINFO} ${CMAKE_DL_LIBS})
else()
    message(STATUS "No ncursesw: pbrain-zeno play will have only its line mode")
endif()
