# check-threads   the command and the tests of the library under ThreadSanitizer
# check-install   what `make install` leaves works, and `make uninstall` takes it all away
# check-make      the Makefile works with -flto, with a cross compiler, and with ~ in PREFIX
# check-dist      the tarball has every file, and passes check-threads away from here
# check-deb       the Debian package installs, works and can be removed

PACKAGES += pkg-config

.PHONY: check-threads check-install check-make check-dist check-deb

$(BUILD)/tests/embed/test_api: $(BUILD)/libalgol60.a

check-threads: | $(AFTER_DEPS)
	$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O0 -g1 -fsanitize=thread' demo $(BUILD)/threads/tests/embed/test_api
	$(BUILD)/threads/tests/embed/test_api

test: check-install check-make

check-install: all
	$(QUIET)MAKE='$(MAKE)' COMPILE='$(LINK)' sh tests/embed/install.sh

check-make: | $(AFTER_DEPS)
	$(QUIET)CC='$(CC)' sh tests/embed/makefile.sh

check-dist: dist | $(AFTER_DEPS)
	$(QUIET)MAKE='$(MAKE)' sh tests/embed/dist.sh $(BUILD)/algol60-$(VERSION).tar.gz

check-deb: deb
	$(QUIET)sh tests/embed/deb.sh $(BUILD)/algol60_$(VERSION)_$$(dpkg --print-architecture).deb
