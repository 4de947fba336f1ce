# test_web.js, which node runs: the released takes, replayed in WebAssembly.
include(support/gtest_from_source.cmake)
add_executable(test_web releases/files_test.cpp)
target_include_directories(test_web PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_web PRIVATE whorl_scene third_party_gtest embind)
# Optimising the whole program again as it is linked would take longer than the tests.
target_link_options(test_web PRIVATE ${WHORL_UNDER_NODE} -O1)
set_target_properties(test_web PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
