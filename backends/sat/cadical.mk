# CaDiCaL is linked where the system has it and a C++ compiler. `make CADICAL=` leaves it out.
cxx_file = $(filter /%,$(shell $(CXX) -print-file-name=$(1) 2>/dev/null))
ifeq ($(origin CADICAL),undefined)
CADICAL := $(call cxx_file,libcadical.a)
endif

ifneq ($(CADICAL),)
# The C++ library is static where it can be, as loading it would slow every start.
CXX_LIBRARY := $(if $(call cxx_file,libstdc++.a),-l:libstdc++.a,-lstdc++)
LIBS += -lcadical $(CXX_LIBRARY) -lm
$(BUILD)/driver/tables.o: BASE_FLAGS += -DGRIDC_CADICAL
$(LIBRARY): $(BUILD)/backends/sat/cadical_shim.o
endif

$(BUILD)/backends/sat/cadical_shim.o: backends/sat/cadical_shim.cpp backends/sat/cadical_shim.h
	@mkdir -p $(@D)
	@echo "CXX $<"
	@$(CXX) -std=c++11 -I. -fPIC -Wall -Wextra -Wconversion $(CPPFLAGS) $(CFLAGS) -c -o $@ $<

# The table of backends is compiled again once CaDiCaL comes or goes.
$(BUILD)/driver/tables.o: $(BUILD)/cadical.found
$(BUILD)/cadical.found: always
	@mkdir -p $(@D)
	@echo '$(CADICAL)' | cmp -s - $@ || echo '$(CADICAL)' >$@

.PHONY: always
