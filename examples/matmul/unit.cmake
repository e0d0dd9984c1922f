# The target matmul_unit puts on the include path the matrix unit that every architecture has.
function(choose_unit_if_all unit pattern)
  list(FILTER architectures EXCLUDE REGEX "${pattern}")
  if(NOT architectures)
    set(chosen ${unit} PARENT_SCOPE)
  endif()
endfunction()

set(chosen plain)
choose_unit_if_all(mma "^sm_([89]|1[0-9])[0-9]")
choose_unit_if_all(mfma "^gfx9(0a|4|5)")
add_library(matmul_unit INTERFACE)
target_include_directories(matmul_unit INTERFACE "${CMAKE_CURRENT_LIST_DIR}/${chosen}")
