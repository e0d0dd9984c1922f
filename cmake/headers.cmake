# Lays the headers out in the build folder as they are installed, with links to the sources.

# The folders of src/ that every platform builds. scripts/check_layers.py has their order.
set(layers base tile bootstrap world diag ipc ro gda heap rma team coll comm api)
set(platform_folder "${PROJECT_SOURCE_DIR}/src/platform/${ROCSHMEM_PLATFORM}")
set(include_folder "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${include_folder}/rocshmem/detail")

# Shows the device half of FOLDER as <rocshmem/detail/NAME/...>, and adds it to private_headers.
set(private_headers "")
function(rocshmem_add_detail_headers folder name)
  file(CREATE_LINK "${folder}" "${include_folder}/rocshmem/detail/${name}" SYMBOLIC)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${folder}/*.hpp" "${folder}/*_abi.h")
  if(ROCSHMEM_PLATFORM STREQUAL "amd")
    list(FILTER headers EXCLUDE REGEX "/common/hip/") # It has ROCm's HIP.
  endif()
  foreach(header IN LISTS headers)
    string(REPLACE "${folder}" include/rocshmem/detail/${name} installed "${header}")
    cmake_path(GET installed PARENT_PATH destination)
    install(FILES "${header}" DESTINATION "${destination}")
  endforeach()
  set(private_headers ${private_headers} ${headers} PARENT_SCOPE)
endfunction()

foreach(layer IN LISTS layers)
  rocshmem_add_detail_headers("${PROJECT_SOURCE_DIR}/src/${layer}" ${layer})
endforeach()
rocshmem_add_detail_headers("${platform_folder}" platform)
rocshmem_add_detail_headers("${PROJECT_SOURCE_DIR}/src/platform/common" common)

# Programs inline the private headers, and so fit only a library that has the same. The hash covers
# them, the public types, and the interfaces of the modules, but not comments and blanks.
file(GLOB module_interfaces CONFIGURE_DEPENDS src/*/*/module.h src/ro/wire.h src/base/module.h src/base/status.h)
set(hashes "")
foreach(header IN LISTS private_headers module_interfaces
               ITEMS "${PROJECT_SOURCE_DIR}/include/rocshmem/rocshmem_types.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
  file(READ "${header}" text)
  string(REGEX REPLACE "//[^\n]*|/\\*[^*]*\\*+([^*/][^*]*\\*+)*/|[ \n]+" "" text "${text}")
  string(SHA256 hashes "${hashes}${text}")
endforeach()
string(SUBSTRING "${hashes}" 0 8 headers_hash)
file(CONFIGURE OUTPUT include/rocshmem/detail/headers_hash.h @ONLY CONTENT
     "/* CMake generates this. */\n#pragma once\n\n#define RSM_HEADERS_HASH 0x@headers_hash@U\n")
install(FILES "${include_folder}/rocshmem/detail/headers_hash.h" DESTINATION include/rocshmem/detail)

file(GLOB public_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/rocshmem/*")
foreach(header IN LISTS public_headers)
  cmake_path(GET header FILENAME name)
  file(CREATE_LINK "${header}" "${include_folder}/rocshmem/${name}" SYMBOLIC)
endforeach()
install(DIRECTORY include/rocshmem DESTINATION include)

foreach(interface wholememory gpuarray)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include/${interface}" "${include_folder}/${interface}"
       SYMBOLIC)
  install(DIRECTORY include/${interface} DESTINATION include)
endforeach()

# Taken once, because a new value recompiles everything.
if(NOT DEFINED ROCSHMEM_GIT_HASH)
  execute_process(COMMAND git -C "${PROJECT_SOURCE_DIR}" rev-parse --short HEAD
                  OUTPUT_VARIABLE hash OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(hash STREQUAL "")
    set(hash unknown)
  endif()
  set(ROCSHMEM_GIT_HASH "${hash}" CACHE STRING "The commit that rocshmem_config.h names")
endif()

set(HAVE_DEVICE_MALLOC_UNCACHED ON)
if(ROCSHMEM_PLATFORM STREQUAL "amd")
  file(STRINGS "${ROCSHMEM_GPU_INCLUDE}/hip/hip_runtime_api.h" HAVE_DEVICE_MALLOC_UNCACHED
       REGEX "define hipDeviceMallocUncached")
endif()
set(USE_IPC ON)
set(USE_RO ${ROCSHMEM_WITH_UCX})
set(USE_GDA ${ROCSHMEM_WITH_VERBS})
foreach(backend IPC RO GDA)
  if(USE_${backend})
    string(APPEND vendor_backends _${backend})
  endif()
endforeach()
set(HAVE_EXTERNAL_MPI ${ROCSHMEM_WITH_MPI})
list(JOIN architectures " " offload_targets)
configure_file(cmake/rocshmem_config.h.in include/rocshmem/rocshmem_config.h @ONLY)
install(FILES "${include_folder}/rocshmem/rocshmem_config.h" DESTINATION include/rocshmem)
