# A program outside the project, built against the installed package.
cmake_minimum_required(VERSION 3.25)
project(client CXX)

find_package(pds 0.1 REQUIRED)
add_executable(client client.cpp)
target_link_libraries(client PRIVATE pds::pds)
