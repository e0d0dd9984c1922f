rocshmem_add_script_test(NAME package.library SCRIPT test_library.py HOST_ONLY)

# add_install_test(NAME CLASS [FULL])
function(add_install_test name class)
  rocshmem_add_script_test(NAME package.${name} SCRIPT test_install.py HOST_ONLY TIMEOUT 900
                           ARGS ${class} ${ARGN})
endfunction()

add_install_test(moved Moved)
add_install_test(find_package FindPackage)
add_install_test(hip_project HipProject)
add_install_test(debian Debian FULL)
add_install_test(without_optional_libraries WithoutOptionalLibraries FULL)
add_install_test(fetch_content FetchContent FULL)
