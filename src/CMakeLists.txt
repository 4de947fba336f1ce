# Each folder links only folders above it; scripts/lint holds the includes to the same order.
whorl_library(core third_party::fast_float third_party::fmt third_party::glm third_party::highway third_party::tbb
              third_party::utf8cpp)
whorl_library(platform whorl_core third_party::system)
whorl_library(formats whorl_platform third_party::deflate third_party::jpeg third_party::lcms third_party::lettering
              third_party::png third_party::svg third_party::toml third_party::uchardet)
whorl_library(formula whorl_core)
whorl_library(noise whorl_core)
whorl_library(fluid whorl_core)
whorl_library(shapes whorl_formats whorl_noise)
whorl_library(flows whorl_formula whorl_noise whorl_fluid whorl_shapes)
whorl_library(materials whorl_flows)
whorl_library(modes whorl_materials)
whorl_library(scene whorl_modes)
whorl_library(live whorl_scene)
whorl_library(render whorl_formats third_party::glad third_party::sdl)
whorl_library(capture whorl_scene whorl_render)
whorl_library(window whorl_capture whorl_live third_party::imgui)
whorl_library(cli whorl_window third_party::cli11 third_party::json)
foreach(folder materials modes)
  target_include_directories(whorl_${folder} PRIVATE ${PROJECT_SOURCE_DIR}) # For shaders/constants.h.
endforeach()

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
list(FILTER shaders EXCLUDE REGEX "\\.h$")
file(GLOB_RECURSE presets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*.toml)
file(GLOB_RECURSE pictures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*.png)
whorl_embed(whorl_core shaders ${shaders})
whorl_embed(whorl_core presets ${presets})
whorl_embed(whorl_core pictures ${pictures})
whorl_embed(whorl_core fonts ${INTER_Regular} ${INTER_SemiBold})
set_source_files_properties(core/resources.cpp PROPERTIES COMPILE_DEFINITIONS WHORL_VERSION="${PROJECT_VERSION}")
# Apart, so that test_threads can link its own instrumented copy.
set_source_files_properties(core/executor.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Apart, so that a program which never asks about the desktop does not load its libraries.
set_target_properties(whorl_platform PROPERTIES UNITY_BUILD OFF)

add_executable(whorl cli/main.cpp)
target_link_libraries(whorl PRIVATE whorl_cli)
target_compile_options(whorl PRIVATE ${WHORL_WARNINGS})
if(WIN32)
  include(platform/windows.cmake)
elseif(APPLE)
  include(platform/macos.cmake)
endif()
# No hash depends on the native passes, so they may fuse multiplies and adds.
file(GLOB native_kernels render/native/*kernels.cpp)
set_property(SOURCE ${native_kernels} APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=fast $<$<CONFIG:Release>:-DGLM_FORCE_INLINE>)
