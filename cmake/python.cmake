# The Python package. A wheel has the whole installation inside it. The build folder has it in
# python/, with links to the sources.

set(ROCSHMEM_WITH_PYTHON AUTO CACHE STRING "Build the Python package (AUTO: if Python has its headers)")
if(SKBUILD)
  set(ROCSHMEM_WITH_PYTHON ON)
endif()
if(ROCSHMEM_WITH_PYTHON)
  find_package(Python3 3.10 QUIET COMPONENTS Interpreter Development.Module)
endif()
rocshmem_settle(ROCSHMEM_WITH_PYTHON python3-dev Python3_Development.Module_FOUND)
if(NOT ROCSHMEM_WITH_PYTHON)
  return()
endif()

set(package "${PROJECT_BINARY_DIR}/python/rocshmem4py")
file(GLOB native_sources CONFIGURE_DEPENDS python/native/*.c)
add_library(rocshmem_python MODULE ${native_sources})
target_include_directories(rocshmem_python PRIVATE src)
target_include_directories(rocshmem_python SYSTEM PRIVATE ${Python3_INCLUDE_DIRS})
target_link_libraries(rocshmem_python PRIVATE rocshmem)
if(ROCSHMEM_WITH_BITCODE)
  add_dependencies(rocshmem_python rocshmem_bitcode)
endif()
target_link_options(rocshmem_python PRIVATE LINKER:--as-needed)
set_target_properties(rocshmem_python PROPERTIES PREFIX "" OUTPUT_NAME _native SUFFIX .abi3.so
                      LIBRARY_OUTPUT_DIRECTORY "${package}" C_VISIBILITY_PRESET hidden
                      LINKER_LANGUAGE C ROCSHMEM_HOST_ONLY ON INSTALL_RPATH "$ORIGIN/lib")

if(SKBUILD)
  install(TARGETS rocshmem_python DESTINATION .)
  return()
endif()
file(MAKE_DIRECTORY "${package}")
file(GLOB modules CONFIGURE_DEPENDS python/rocshmem4py/*)
foreach(target IN LISTS modules ITEMS "${PROJECT_BINARY_DIR}/bin" "${PROJECT_BINARY_DIR}/lib"
               "${include_folder}")
  cmake_path(GET target FILENAME name)
  file(CREATE_LINK "${target}" "${package}/${name}" SYMBOLIC)
endforeach()
