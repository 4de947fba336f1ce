# One program; each file in rows/ adds its own rows to the table. In WebAssembly, it has those of web/.
if(EMSCRIPTEN)
  add_executable(whorl_bench harness.cpp main.cpp web/ticks.cpp)
  target_include_directories(whorl_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(whorl_bench PRIVATE whorl_scene embind)
  target_link_options(whorl_bench PRIVATE ${WHORL_UNDER_NODE})
  set_target_properties(whorl_bench PROPERTIES UNITY_BUILD OFF)
  return()
endif()

find_package(Eigen3 3.3 REQUIRED NO_MODULE)
include(CheckCXXCompilerFlag)

file(GLOB sources CONFIGURE_DEPENDS *.cpp rows/*.cpp)
add_executable(whorl_bench ${sources})
target_include_directories(whorl_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(whorl_bench PRIVATE whorl_window Eigen3::Eigen)
target_compile_options(whorl_bench PRIVATE ${WHORL_WARNINGS})
set_target_properties(whorl_bench PROPERTIES UNITY_BUILD OFF)

add_library(whorl_probe MODULE probe/window_probe.cpp)
target_link_libraries(whorl_probe PRIVATE third_party::highway third_party::sdl ${CMAKE_DL_LIBS})
target_compile_options(whorl_probe PRIVATE ${WHORL_WARNINGS})
add_dependencies(whorl_bench whorl whorl_probe)
set_source_files_properties(rows/frames.cpp PROPERTIES COMPILE_DEFINITIONS
  "WHORL_BINARY=\"$<TARGET_FILE:whorl>\";WHORL_PROBE=\"$<TARGET_FILE:whorl_probe>\"")

# The peers are compiled here, at their best. Whorl's own code comes from its libraries, as users get it.
target_compile_options(whorl_bench PRIVATE -O3 -ffp-contract=fast)
check_cxx_compiler_flag(-march=native WHORL_HAS_MARCH_NATIVE)
if(WHORL_HAS_MARCH_NATIVE)
  target_compile_options(whorl_bench PRIVATE -march=native)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC bug 105593: a false alarm inside its own AVX-512 header, which Eigen reaches.
  target_compile_options(whorl_bench PRIVATE -Wno-maybe-uninitialized -Wno-uninitialized)
endif()
