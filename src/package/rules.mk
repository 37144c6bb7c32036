# "make deb" writes a Debian package into $(BUILD). It has the playground too, if that has been built.

MAINTAINER ?= The algol60 project <root@localhost>

.PHONY: deb

deb: all editors
	$(QUIET)MAKE='$(MAKE)' VERSION='$(VERSION)' MAINTAINER='$(MAINTAINER)' sh src/package/deb.sh $(BUILD)
