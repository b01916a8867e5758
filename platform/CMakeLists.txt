# All that depends on the operating system. It knows nothing of the rest.
nicoscope_library(nicoscope_platform terminal.cpp colour_scheme.cpp colour_scheme.h)
target_link_libraries(nicoscope_platform PUBLIC Qt6::Gui Threads::Threads $<TARGET_NAME_IF_EXISTS:Qt6::DBus>)
set_target_properties(nicoscope_platform PROPERTIES AUTOMOC ON)
