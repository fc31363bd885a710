project(demo LANGUAGES CXX)

option(WITH_PNG "Read PNG files" OFF)

if(WITH_PNG)
  find_package(PNG REQUIRED)
  target_link_libraries(demo PRIVATE PNG::PNG)
endif()

install(TARGETS demo)
