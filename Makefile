# The README lists the targets. Everything that is built goes under $(BUILD).

BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wconversion -Wmissing-prototypes -Wformat=2
STANDARD = -std=c11 -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -Isrc -Iinclude
COMPILE = $(CC) $(STANDARD) $(WARNINGS) -pthread -fno-math-errno -ffp-contract=off -MMD -MP $(CPPFLAGS) $(CFLAGS)

CORE_LIBS = -lutf8proc -lm -pthread
CLI_LIBS = -lreadline -ljansson $(CORE_LIBS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1:%=src/%/*.c)))
CORE_OBJECTS = $(call objects,base syntax check machine eval library session)
VIEW_OBJECTS = $(call objects,view)
CLI_OBJECTS = $(call objects,cli)

SUPPORT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))

.PHONY: all test clean
.DELETE_ON_ERROR:

all: $(BUILD)/algol60

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/algol60: $(CLI_OBJECTS) $(VIEW_OBJECTS) $(CORE_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(CLI_LIBS) $(LDLIBS) -o $@

$(BUILD)/tests/%.o: STANDARD += -Itests

$(TESTS): %: %.o $(SUPPORT_OBJECTS) $(VIEW_OBJECTS) $(CORE_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -lcmocka $(CLI_LIBS) $(LDLIBS) -o $@

test: all $(TESTS)
	@failed=0; for test in $(TESTS); do ALGOL60=$(abspath $(BUILD))/algol60 $$test || failed=1; done; exit $$failed

include $(wildcard src/*/rules.mk tests/*/rules.mk)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d)
