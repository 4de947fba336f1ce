# One test program for each folder, which mirrors src/. A suite whose name starts with Long runs optimised only.

# Tests run from the build folder and find the program and their fixtures through these.
file(CONFIGURE OUTPUT generated/test_paths.h CONTENT
     "#pragma once\n#define WHORL_BINARY \"${PROJECT_BINARY_DIR}/whorl\"\n#define WHORL_SOURCE_DIR \"${PROJECT_SOURCE_DIR}\"\n")
include_directories(SYSTEM ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(WIN32)
  include(windows/tests.cmake)
  return()
elseif(EMSCRIPTEN)
  include(web/tests.cmake)
  return()
endif()

find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

function(whorl_tests name folder library)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(test_${name} ${sources})
  target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${name} PRIVATE ${library} GTest::gmock GTest::gtest_main rapidcheck)
  # The loops that take the time are in the libraries; a test's own code is quicker to run than to optimise.
  target_compile_options(test_${name} PRIVATE -O0)
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  list(FILTER sources INCLUDE REGEX "kernels?\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(properties TIMEOUT 900 LABELS ${name})
  if(name MATCHES "render|capture|window")
    # Mesa leaks as it is unloaded, by which time its frames have no names to suppress them by.
    list(APPEND properties ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  endif()
  if(name MATCHES "cli|window|wine")
    add_dependencies(test_${name} whorl)
  endif()
  # These need whorl.exe, so scripts/test-windows runs them.
  if(name STREQUAL "wine")
    return()
  endif()
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES ${properties})
endfunction()

foreach(folder core formats sound formula noise fluid materials scene live render capture window cli)
  whorl_tests(${folder} ${folder} whorl_${folder})
endforeach()
whorl_tests(platform platform whorl_formats)
whorl_tests(wine wine whorl_scene)
whorl_tests(releases releases whorl_scene)
whorl_tests(shapes shapes whorl_scene)
file(GLOB mode_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/modes modes/*)
foreach(mode IN LISTS mode_folders)
  whorl_tests(${mode} modes/${mode} whorl_scene)
endforeach()

# The hand-over between threads, under ThreadSanitizer; .ci/run builds and runs it. Only the files that share data are
# instrumented, and the rest comes from this build's libraries.
if(NOT WHORL_SANITIZE)
  set(threaded core/executor.cpp live/live_player.cpp live/playback.cpp live/pointer_queue.cpp live/simulation.cpp)
  list(TRANSFORM threaded PREPEND ${PROJECT_SOURCE_DIR}/src/)
  add_executable(test_threads EXCLUDE_FROM_ALL threads/hand_over_test.cpp ${threaded})
  target_include_directories(test_threads PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_threads PRIVATE whorl_scene GTest::gtest_main)
  target_compile_options(test_threads PRIVATE -O0 -g1 -fsanitize=thread)
  target_link_options(test_threads PRIVATE -fsanitize=thread)
  set_target_properties(test_threads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
