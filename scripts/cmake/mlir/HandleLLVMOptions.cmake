# LLVM's module of this name matches a project's flags to those that LLVM was built with. minir needs only C++20.
if(NOT CMAKE_CXX_STANDARD OR CMAKE_CXX_STANDARD MATCHES "^(98|1.)$")
  set(CMAKE_CXX_STANDARD 20)
endif()
