if(NOT ROCSHMEM_SOFTGPU)
  return()
endif()

find_program(ROCSHMEM_LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND "${ROCSHMEM_LLVM_CONFIG}" --prefix OUTPUT_VARIABLE llvm
                OUTPUT_STRIP_TRAILING_WHITESPACE)
find_path(ROCSHMEM_LLVM_INCLUDE llvm-c/Disassembler.h REQUIRED HINTS "${llvm}/include")
find_library(ROCSHMEM_LLVM_LIBRARY LLVM REQUIRED HINTS "${llvm}/lib")
find_library(ROCSHMEM_MSGPACK_LIBRARY NAMES msgpack-c msgpackc REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS isa/*.c device/*.c runtime/*.c)
set(borrowed base/parse.c platform/common/threads.c)
foreach(part address_space capture_rules errors event graph queue stream)
  list(APPEND borrowed executor/${part}.c)
endforeach()
list(TRANSFORM borrowed PREPEND "${PROJECT_SOURCE_DIR}/src/")

add_library(softgpu MODULE ${sources} ${borrowed})
set_target_properties(softgpu PROPERTIES C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY lib)
target_include_directories(softgpu PRIVATE . "${PROJECT_SOURCE_DIR}/src" "${include_folder}")
target_include_directories(softgpu SYSTEM PRIVATE "${ROCSHMEM_GPU_INCLUDE}" "${ROCSHMEM_LLVM_INCLUDE}")
target_compile_definitions(softgpu PRIVATE __HIP_PLATFORM_AMD__)
# It runs where it is built, and 64 lanes are a few of the host's vectors. Each product must round.
target_compile_options(softgpu PRIVATE -O3 -g -march=native -ffp-contract=off -fno-math-errno
                       -fno-trapping-math -Wno-missing-field-initializers)
target_link_libraries(softgpu PRIVATE "${ROCSHMEM_LLVM_LIBRARY}" "${ROCSHMEM_MSGPACK_LIBRARY}"
                      Threads::Threads m)
target_link_options(softgpu PRIVATE LINKER:-z,nodelete,-z,defs
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/versions.map")
file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/lib")
foreach(name libamdhip64.so.6 libamdhip64.so.7 libhsa-runtime64.so.1)
  file(CREATE_LINK libsoftgpu.so "${CMAKE_CURRENT_BINARY_DIR}/lib/${name}" SYMBOLIC)
endforeach()

add_subdirectory(checks)
