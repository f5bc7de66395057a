# What every user of hone needs. Read by the build and by the installed package.
macro(hone_require name debian_package)
  find_package(${name} QUIET ${ARGN})
  if(NOT ${name}_FOUND)
    message(FATAL_ERROR "hone needs ${name}, which was not found. On Debian and Ubuntu, install ${debian_package}.")
  endif()
endmacro()

# No version is requested, since no request matches both Eigen 3.4 and Eigen 5.
hone_require(Eigen3 libeigen3-dev NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
  message(FATAL_ERROR "hone needs Eigen 3.4 or later, and found ${Eigen3_VERSION}.")
endif()
hone_require(fmt libfmt-dev 9)
hone_require(nlohmann_json nlohmann-json3-dev 3.10)
hone_require(Threads libc6-dev)
