# What stands in for an installation of HIP on the cpu and nvidia platforms: the headers,
# libamdhip64.so, and the package that find_package(hip) finds.

set(hip_folder "${include_folder}/hip")
if(IS_SYMLINK "${hip_folder}")
  file(REMOVE "${hip_folder}")
endif()
file(MAKE_DIRECTORY "${hip_folder}")

file(GLOB hip_headers CONFIGURE_DEPENDS "${platform_folder}/hip/*.h" src/platform/common/hip/hip_*.h)
foreach(header IN LISTS hip_headers)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK "${header}" "${hip_folder}/${name}" SYMBOLIC)
endforeach()
install(FILES ${hip_headers} DESTINATION include/hip)

# Writes a header of one line under each of the remaining names, in which @name@ is that name.
function(rocshmem_write_headers line)
  foreach(name IN LISTS ARGN)
    file(CONFIGURE OUTPUT "${include_folder}/${name}" CONTENT "${line}\n" @ONLY)
    cmake_path(GET name PARENT_PATH folder)
    install(FILES "${include_folder}/${name}" DESTINATION include/${folder})
  endforeach()
endfunction()

# Every header of HIP that programs include has a file here. Otherwise the compiler would go on to
# AMD's own, which do not mix with ours.
set(parts hip_common.h hip_vector_types.h device_functions.h driver_types.h math_functions.h
          amd_detail/amd_device_functions.h amd_detail/amd_hip_atomic.h amd_detail/amd_hip_common.h
          amd_detail/amd_hip_runtime.h amd_detail/amd_hip_unsafe_atomics.h
          amd_detail/amd_hip_vector_types.h amd_detail/amd_math_functions.h
          amd_detail/amd_warp_functions.h amd_detail/amd_warp_sync_functions.h
          amd_detail/hip_assert.h amd_detail/hip_ldg.h amd_detail/host_defines.h)
list(TRANSFORM parts PREPEND hip/)
rocshmem_write_headers("#include <hip/hip_runtime.h>" ${parts})
foreach(topic bf16 bfloat16 cooperative_groups fp16 fp8 math_constants)
  rocshmem_write_headers("#include <hip/hip_${topic}.h>" hip/amd_detail/amd_hip_${topic}.h)
endforeach()

set(lacking channel_descriptor.h hip_complex.h hip_deprecated.h hip_ext_ocp.h hip_fp4.h hip_fp6.h
            hip_gl_interop.h hip_hcc.h hip_profile.h hip_texture_types.h hiprtc.h library_types.h
            linker_types.h surface_types.h texture_types.h amd_detail/amd_channel_descriptor.h
            amd_detail/amd_hip_complex.h amd_detail/amd_hip_fp4.h amd_detail/amd_hip_fp6.h
            amd_detail/amd_surface_functions.h amd_detail/device_library_decls.h
            amd_detail/hip_cooperative_groups_helper.h amd_detail/hip_fp16_gcc.h
            amd_detail/hip_fp16_math_fwd.h amd_detail/hip_prof_str.h amd_detail/math_fwd.h
            amd_detail/texture_fetch_functions.h amd_detail/texture_indirect_functions.h
            nvidia_detail/nvidia_hip_runtime.h nvidia_detail/nvidia_hip_runtime_api.h)
list(TRANSFORM lacking PREPEND hip/)
rocshmem_write_headers(
  "#error \"rocSHMEM's ${ROCSHMEM_PLATFORM} platform has no <@name@>; docs/hip.md lists what it has.\""
  ${lacking} hsa/hsa.h hsa/hsa_ext_amd.h)

# The calls that are macros for CUDA's. The cpu platform's header declares every call.
set(renamed_calls "")
if(ROCSHMEM_PLATFORM STREQUAL "nvidia")
  file(READ src/platform/cpu/hip/hip_runtime_api.h declared)
  file(STRINGS "${platform_folder}/hip/hip_runtime_api.h" renamed REGEX "^#define hip[A-Za-z0-9]+ ")
  list(TRANSFORM renamed REPLACE "^#define ([A-Za-z0-9]+) .*" "\\1")
  foreach(name IN LISTS renamed)
    if(declared MATCHES "[ *]${name}\\(.[^ ]" AND NOT declared MATCHES "hipError_t ${name}\\(T &")
      string(APPEND renamed_calls "RSM_EXPORT(${name})\n")
    endif()
  endforeach()
endif()
file(CONFIGURE OUTPUT renamed_calls.inc CONTENT "${renamed_calls}")

add_library(rocshmem_hip SHARED src/platform/common/linkage/hip_library.c)
target_include_directories(rocshmem_hip PRIVATE "${PROJECT_BINARY_DIR}")
target_link_libraries(rocshmem_hip PRIVATE rocshmem)
target_link_options(rocshmem_hip PRIVATE LINKER:--no-as-needed)
set_target_properties(rocshmem_hip PROPERTIES OUTPUT_NAME amdhip64 LINKER_LANGUAGE C
                      LIBRARY_OUTPUT_DIRECTORY lib/rocshmem/hip ROCSHMEM_HOST_ONLY ON
                      INSTALL_RPATH "$ORIGIN/../.." INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rocshmem_hip DESTINATION lib/rocshmem/hip)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib/rocshmem/hip")
foreach(major 6 7)
  set(link "${PROJECT_BINARY_DIR}/lib/rocshmem/hip/libamdhip64.so.${major}")
  file(CREATE_LINK libamdhip64.so "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION lib/rocshmem/hip)
endforeach()

include(CMakePackageConfigHelpers)
set(hip_package "${PROJECT_BINARY_DIR}/exported/hip")
file(STRINGS src/platform/common/hip/hip_version.h hip_version
     REGEX "define HIP_VERSION_(MAJOR|MINOR|PATCH) ")
list(TRANSFORM hip_version REPLACE ".* " "")
list(JOIN hip_version . hip_version)
configure_file(cmake/hip-config.cmake.in "${hip_package}/hip-config.cmake" @ONLY)
write_basic_package_version_file("${hip_package}/hip-config-version.cmake" VERSION ${hip_version}
                                 COMPATIBILITY AnyNewerVersion)
install(DIRECTORY "${hip_package}" DESTINATION lib/cmake)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT hip_DIR)
  set(hip_DIR "${hip_package}" CACHE PATH "The folder of hip-config.cmake" FORCE)
endif()
