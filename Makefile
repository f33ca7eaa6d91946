# `make` builds build/gridc and installs nothing. CC, CPPFLAGS, CFLAGS and LDFLAGS are yours to set.

VERSION := 0.2.0
BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
# Contraction is off so that floating point gives the same results on every processor.
BASE_FLAGS := -std=c11 -D_GNU_SOURCE -DGRIDC_VERSION='"$(VERSION)"' -I. -I$(BUILD) -pthread \
  -ffp-contract=off -fPIC -fno-semantic-interposition $(WARNINGS)
# The shared libarchive loads XML and Unicode libraries, which doubles the time of a small solve.
# So it is linked statically where the system has it that way.
STATIC_ARCHIVE := $(foreach name,archive bz2 lzma zstd,$(shell $(CC) -print-file-name=lib$(name).a))
ARCHIVE_LIBS ?= $(if $(filter-out /%,$(STATIC_ARCHIVE)),-larchive,$(STATIC_ARCHIVE))
LIBS = -lpicosat -lglpk -ljansson -lpng -lwslay -lnettle -lgmp $(ARCHIVE_LIBS) -lz -lm -pthread
GLPK_STATIC_LIBS := -lamd -lcolamd -lsuitesparseconfig -lgmp -lltdl -lz -lm
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

FOLDERS := $(wildcard base core formats frontends encoders backends driver api play lab cli)
files = $(sort $(shell find $(1) -name '$(2)'))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

SOURCES := $(call files,$(FOLDERS),*.c)
ASSETS := $(foreach kind,css html js,$(call files,$(FOLDERS),*.$(kind)))
LIBRARY := $(BUILD)/libgridc.a
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(call files,tests,*_test.c))
SHELL_TESTS := $(call files,tests,*_test.sh)
TEST_SUPPORT := $(filter-out %_test.c %_fuzz.c,$(call files,tests,*.c))
C_FILES := $(call files,$(FOLDERS) examples tests,*.[ch])
SHELL_FILES := $(call files,.ci scripts tests bench bot instances,*.sh) .ci/run
PYTHON_FILES := $(call files,$(wildcard bench bot examples python scripts tests),*.py) setup.py

.PHONY: all libraries python-library demo bench install uninstall dist static
.PHONY: test run-tests sanitize sanitize-threads fuzz run-fuzzers lint run-lint format clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/gridc libraries

include backends/sat/cadical.mk

# Each shared library and each page to relocate adds to the start, which is most of a small solve.
QUICK_START := -static-libgcc -Wl,--gc-sections
$(BUILD)/gridc: $(BUILD)/cli/main.o $(LIBRARY)
	$(CC) $(CFLAGS) $(LDFLAGS) $(QUICK_START) -o $@ $^ $(LIBS)

$(LIBRARY): $(call objects,$(filter-out cli/main.c,$(SOURCES)))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.o: %.c Makefile | $(ASSETS:%=$(BUILD)/%.inc)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(BASE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# A page's template as bytes and a final 0: `const unsigned char page[] = {#include "x.html.inc"}`.
$(BUILD)/%.inc: %
	@mkdir -p $(@D)
	@{ od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo 0; } >$@

# The public libraries hold the engine alone, and export only the names in api/gridc.map.
SONAME := libgridc.so.0
PUBLIC := $(BUILD)/public
API_OBJECTS := $(call objects,$(filter api/%,$(SOURCES)))
libraries: $(PUBLIC)/$(SONAME) $(PUBLIC)/libgridc.a

$(PUBLIC)/engine.o: $(API_OBJECTS) $(LIBRARY)
	@mkdir -p $(@D)
	@$(LD) -r --force-group-allocation -o $@ $^

$(PUBLIC)/libgridc.a: $(PUBLIC)/engine.o
	@objcopy --wildcard --keep-global-symbol='gridc_*' $< $(@D)/gridc.o
	@rm -f $@
	@$(AR) rcs $@ $(@D)/gridc.o

# The public libraries use the shared libarchive and C++ library, which a host may use too.
$(PUBLIC)/$(SONAME) install: private ARCHIVE_LIBS := -larchive
$(PUBLIC)/$(SONAME) install: private CXX_LIBRARY := -lstdc++
$(PUBLIC)/$(SONAME): $(PUBLIC)/engine.o api/gridc.map
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -o $@ $< -Wl,-soname,$(SONAME),--version-script=api/gridc.map \
	  -Wl,--as-needed $(LIBS)

# For setup.py.
python-library: $(PUBLIC)/$(SONAME)
	strip -o '$(PYTHON_PACKAGE)/libgridc.so' $<

demo:
	@scripts/packages.sh build cadical demo
	@$(MAKE) --no-print-directory -j$(JOBS) $(BUILD)/gridc
	@GRIDC=$(abspath $(BUILD)/gridc) scripts/demo.sh

bench: $(BUILD)/gridc
	@GRIDC=$(abspath $<) bench/campaign.sh

# Installing

PREFIX ?= /usr/local
BIN_DIR := $(DESTDIR)$(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
LIB_DIR := $(DESTDIR)$(LIBDIR)
INCLUDE_DIR := $(DESTDIR)$(PREFIX)/include
SHARE_DIR := $(DESTDIR)$(PREFIX)/share
PACKAGE := gridc-$(VERSION)
PACKAGED := Makefile README.md .ci .clang-format .clang-tidy .editorconfig $(FOLDERS) \
  pyproject.toml setup.py bench bot docs examples instances python scripts tests

$(BUILD)/gridc.1: $(BUILD)/gridc
	$< --man-page >$@

$(BUILD)/gridc.bash: $(BUILD)/gridc
	$< --bash-completion >$@

install: $(BUILD)/gridc $(BUILD)/gridc.1 $(BUILD)/gridc.bash libraries
	install -d '$(BIN_DIR)' '$(SHARE_DIR)/man/man1' '$(SHARE_DIR)/bash-completion/completions'
	install -m 755 $(BUILD)/gridc '$(BIN_DIR)/gridc'
	install -m 644 $(BUILD)/gridc.1 '$(SHARE_DIR)/man/man1/gridc.1'
	install -m 644 $(BUILD)/gridc.bash '$(SHARE_DIR)/bash-completion/completions/gridc'
	install -d '$(INCLUDE_DIR)' '$(LIB_DIR)/pkgconfig'
	install -m 644 api/gridc.h '$(INCLUDE_DIR)'
	install -m 644 $(PUBLIC)/$(SONAME) $(PUBLIC)/libgridc.a '$(LIB_DIR)'
	ln -sf $(SONAME) '$(LIB_DIR)/libgridc.so'
	sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|' \
	  -e 's|@LIBS@|$(filter-out -lwslay,$(LIBS:%/libcadical.a=-lcadical))|' api/gridc.pc.in >'$(LIB_DIR)/pkgconfig/gridc.pc'

uninstall:
	rm -f '$(INCLUDE_DIR)/gridc.h' '$(LIB_DIR)/pkgconfig/gridc.pc' '$(LIB_DIR)/$(SONAME)' \
	  '$(LIB_DIR)/libgridc.so' '$(LIB_DIR)/libgridc.a'
	rm -f '$(BIN_DIR)/gridc' '$(SHARE_DIR)/man/man1/gridc.1' \
	  '$(SHARE_DIR)/bash-completion/completions/gridc'

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(PACKAGE).tar.gz --sort=name --owner=0 --group=0 --exclude=build --exclude='*.egg-info' \
	  --transform 's,^,$(PACKAGE)/,S' $(wildcard $(PACKAGED))

static:
	@scripts/packages.sh build static
	@$(MAKE) --no-print-directory -j$(JOBS) $(BUILD)/gridc-static

$(BUILD)/wslay/libwslay.a:
	@CC='$(CC)' scripts/static-wslay.sh $(@D)

# base/source.c is compiled again, for the one wide encoding that a static glibc converts.
$(BUILD)/gridc-static: base/source.c $(BUILD)/cli/main.o $(LIBRARY) | $(BUILD)/wslay/libwslay.a
	$(CC) $(BASE_FLAGS) -DWIDE_ENCODING='"UCS-2"' $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -static -s -o $@ $^ \
	  -L$(BUILD)/wslay $(LIBS) $(GLPK_STATIC_LIBS)

# Tests

$(BUILD)/tests/support.a: $(call objects,$(TEST_SUPPORT))
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/tests/%_test: $(BUILD)/tests/%_test.o $(BUILD)/tests/support.a $(LIBRARY)
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBS)

test:
	@scripts/packages.sh build cadical test
	@$(MAKE) --no-print-directory -j$(JOBS) run-tests

# ONLY=word runs the tests whose path holds that word, or any of several.
holds_word = $(strip $(foreach word,$(ONLY),$(findstring $(word),$(1))))
chosen = $(if $(ONLY),$(foreach test,$(1),$(if $(call holds_word,$(test)),$(test))),$(1))
# The games take longest, and started last they would leave cores idle.
GAME_TESTS := $(filter $(BUILD)/tests/play/%,$(UNIT_TESTS))
TESTS_IN_ORDER := $(GAME_TESTS) $(SHELL_TESTS) $(filter-out $(GAME_TESTS),$(UNIT_TESTS))

run-tests: $(BUILD)/gridc $(call chosen,$(UNIT_TESTS)) $(if $(call chosen,tests/cli/library_test.sh),libraries)
	@GRIDC=$(abspath $<) JOBS=$(JOBS) tests/run.sh $(call chosen,$(TESTS_IN_ORDER))

sanitize:
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g1 $(SANITIZERS)'

# ThreadSanitizer needs addresses that are not randomised.
THREADED_TESTS := memory_test threads_test portfolio_test cover/presolve_test \
  planner_test large_map_test api/library_test
sanitize-threads:
	@TSAN_OPTIONS=halt_on_error=1:exitcode=99 setarch -R $(MAKE) --no-print-directory test \
	  BUILD=$(BUILD)/threads CFLAGS='-O1 -g1 -fsanitize=thread' ONLY='$(or $(ONLY),$(THREADED_TESTS))'

# Each tests/fuzz/NAME_fuzz.c runs for FUZZ_SECONDS, from the samples in tests/fuzz/NAME/.
FUZZ_SECONDS ?= 20
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(call files,tests,*_fuzz.c))

fuzz:
	@scripts/packages.sh build fuzz
	@$(MAKE) --no-print-directory -j$(JOBS) run-fuzzers BUILD=$(BUILD)/fuzz CC=clang CADICAL= \
	  CFLAGS='-O1 -g1 $(SANITIZERS) -fsanitize=fuzzer-no-link'

run-fuzzers: $(addsuffix .run,$(call chosen,$(FUZZERS)))

$(BUILD)/tests/%_fuzz: $(BUILD)/tests/%_fuzz.o $(LIBRARY)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/tests/%_fuzz.run: $(BUILD)/tests/%_fuzz
	@mkdir -p $<.corpus
	@$< -max_total_time=$(FUZZ_SECONDS) -timeout=20 -artifact_prefix=$<. $<.corpus \
	  $(wildcard tests/$*) >$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }
	@echo "$*: $$(tail -n 1 $<.log)"

# Style

lint:
	@scripts/packages.sh build test lint
	@$(MAKE) --no-print-directory -j$(JOBS) run-lint

run-lint: $(patsubst %,$(BUILD)/lint/%.ok,$(call chosen,$(filter %.c,$(C_FILES))))
	@clang-format --dry-run -Werror $(call chosen,$(C_FILES)) backends/sat/cadical_shim.cpp
	shfmt -d -i 2 $(SHELL_FILES)
	shellcheck -x $(call chosen,$(SHELL_FILES)) .ci/run
	black --quiet --check --diff --line-length 100 $(PYTHON_FILES)
	flake8 --max-line-length 100 --extend-ignore E203 $(PYTHON_FILES)
	mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(PYTHON_FILES))
	scripts/check-includes.sh

$(BUILD)/lint/examples/%: BASE_FLAGS += -Iapi
$(BUILD)/lint/%.ok: % .clang-tidy | $(ASSETS:%=$(BUILD)/%.inc)
	@mkdir -p $(@D)
	@echo "LINT $<"
	@$(CC) $(BASE_FLAGS) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $@.d $<
	@clang-tidy --quiet $< -- $(BASE_FLAGS) -fno-caret-diagnostics \
	  -Xclang -analyzer-config -Xclang max-nodes=15000
	@touch $@

format:
	@clang-format -i $(call chosen,$(C_FILES)) backends/sat/cadical_shim.cpp
	@black --quiet --line-length 100 $(PYTHON_FILES)
	@shfmt -w -i 2 $(call chosen,$(SHELL_FILES)) .ci/run

clean:
	rm -rf $(BUILD)

-include $(patsubst %.c,$(BUILD)/%.d,$(filter %.c,$(C_FILES))) $(C_FILES:%=$(BUILD)/lint/%.ok.d)
