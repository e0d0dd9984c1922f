# Lets any C++ compiler build kernels, by putting rocshmem-cc in front of it as a launcher.
# The global properties ROCSHMEM_CC and ROCSHMEM_PLATFORM hold the wrapper's path and platform.

# Compiles the C++ and HIP sources of TARGET as HIP.
function(rocshmem_compile_as_hip target)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  get_property(wrapper GLOBAL PROPERTY ROCSHMEM_CC)
  get_property(platform GLOBAL PROPERTY ROCSHMEM_PLATFORM)
  get_directory_property(has_hip DIRECTORY "${folder}" DEFINITION CMAKE_HIP_COMPILER_LOADED)

  # CMake's own HIP language is AMD's compiler, with the project's flags and architectures.
  set(language CXX)
  if(has_hip AND platform STREQUAL "amd")
    set(language HIP)
    target_compile_features(${target} PRIVATE hip_std_17)
    get_target_property(architectures ${target} HIP_ARCHITECTURES)
    if(architectures)
      list(TRANSFORM architectures PREPEND --offload-arch=)
      list(APPEND wrapper ${architectures})
    endif()
  endif()

  list(FILTER sources EXCLUDE REGEX "\\$<")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${folder}")
    set(given "")
    if(has_hip)
      get_source_file_property(given "${source}" TARGET_DIRECTORY ${target} LANGUAGE)
    endif()
    if(source MATCHES "\\.(hip|cu)$" OR given STREQUAL "HIP")
      set_source_files_properties("${source}" TARGET_DIRECTORY ${target}
                                  PROPERTIES LANGUAGE ${language})
    endif()
  endforeach()

  if(NOT CMAKE_CXX_COMPILER MATCHES "(rocshmem-cc|hipcc)$")
    set_target_properties(${target} PROPERTIES CXX_COMPILER_LAUNCHER "${wrapper};--launcher"
                                               CXX_LINKER_LAUNCHER "${wrapper};--launcher")
  endif()
endfunction()

# Sets RESULT if TARGET links the library, itself or through another target's interface.
function(_rocshmem_is_linked_by target result)
  get_target_property(pending ${target} LINK_LIBRARIES)
  set(seen hip::host) # It is for code with no kernels.
  set(${result} OFF PARENT_SCOPE)
  while(pending)
    list(POP_FRONT pending library)
    string(REGEX REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1" library "${library}")
    if(library MATCHES "^(roc::)?rocshmem(_static)?$")
      set(${result} ON PARENT_SCOPE)
      return()
    elseif(TARGET "${library}" AND NOT library IN_LIST seen)
      list(APPEND seen "${library}")
      get_target_property(inherited "${library}" INTERFACE_LINK_LIBRARIES)
      if(inherited)
        list(APPEND pending ${inherited})
      endif()
    endif()
  endwhile()
endfunction()

function(_rocshmem_adopt_targets folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    _rocshmem_is_linked_by(${target} linked)
    get_target_property(opted_out ${target} ROCSHMEM_HOST_ONLY)
    if(linked AND NOT opted_out)
      rocshmem_compile_as_hip(${target})
    endif()
  endforeach()
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _rocshmem_adopt_targets("${child}")
  endforeach()
endfunction()

# Once FOLDER is read, applies rocshmem_compile_as_hip to each target under it that links us.
function(_rocshmem_adopt_targets_at_end_of folder)
  # A deferred call's arguments are expanded when it runs, in that folder.
  cmake_language(DEFER DIRECTORY "${folder}"
                 CALL _rocshmem_adopt_targets "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
