# A cross-built program in its emulator, held against the native one.
if(NOT CMAKE_CROSSCOMPILING)
    return()
endif()

set(ZENO_NATIVE_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH "The native build, with its tests")
list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "|" emulator)
set(port ZENO_EMULATOR=${emulator} ZENO_NATIVE_BRAIN=${ZENO_NATIVE_BUILD}/bin/pbrain-zeno
         ZENO_BRAIN=$<TARGET_FILE:pbrain-zeno>)
zeno_python_test(port port_test.py ${port})
if(NOT WIN32)
    return()
endif()

zeno_python_test(windows-brain windows_brain_test.py ${port} OBJDUMP=${CMAKE_OBJDUMP})
zeno_python_test(windows-match windows_match_test.py ${port} ZENO_MATCH=$<TARGET_FILE:zeno-match>)

# The native end-to-end tests, with this brain at the other end of their pipes.
zeno_launcher(pbrain-zeno brain)
add_test(NAME windows-protocol COMMAND ${ZENO_NATIVE_BUILD}/bin/brain-tests)
set_tests_properties(windows-protocol PROPERTIES TIMEOUT 600 ENVIRONMENT ZENO_BRAIN=${brain})

# Wine's services would inherit the first program's pipes and hold them open, so they start apart.
set(wine_environment ${CMAKE_CROSSCOMPILING_EMULATOR})
list(POP_BACK wine_environment)
# A prefix that was made before wine32 was installed no longer boots, and is made again.
add_test(NAME wine-start COMMAND ${wine_environment} sh -c [[
    boot() { mkdir -p "$WINEPREFIX"; wineserver -p300; wineboot; }
    discard() { wineserver -k; wineserver -w; rm -rf "$WINEPREFIX"; }
    { boot || { discard; boot; }; } </dev/null >/dev/null 2>&1]])
add_test(NAME wine-stop COMMAND ${wine_environment} wineserver -k)
set_tests_properties(wine-start PROPERTIES FIXTURES_SETUP wine)
set_tests_properties(wine-stop PROPERTIES FIXTURES_CLEANUP wine)
set_tests_properties(port windows-brain windows-match windows-protocol
                     PROPERTIES FIXTURES_REQUIRED wine)
