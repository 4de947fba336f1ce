# test_windows.exe: the tests of files and of released takes, with those of Windows' own ways.
include(support/gtest_from_source.cmake)
add_executable(test_windows windows/windows_test.cpp platform/files_test.cpp formats/files_test.cpp
               formats/png_pixels_test.cpp formats/reserved_name_test.cpp releases/files_test.cpp releases/keys_test.cpp)
target_include_directories(test_windows PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_windows PRIVATE whorl_scene third_party_gtest)

add_executable(ffmpeg windows/ffmpeg_stand_in.cpp)
add_executable(echo_arguments windows/echo_arguments.cpp)
target_link_libraries(ffmpeg PRIVATE whorl_formats)
target_link_libraries(echo_arguments PRIVATE whorl_platform)
set_target_properties(test_windows ffmpeg echo_arguments PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
