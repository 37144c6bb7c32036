# Each LANGUAGE.po here is built into the command, so the command needs no locale and no other file.
# "make translation CODE=de" starts src/translations/de.po. "make translations" brings every .po file up to date.
# Only those two targets and the tests need gettext's tools.

PO_FILES = $(sort $(wildcard src/translations/*.po))
CATALOGS = $(BUILD)/src/translations/tables
TEMPLATE = $(BUILD)/algol60.pot
TRANSLATED_SOURCES = $(sort $(wildcard $(SOURCE_FOLDERS:%=%/*.[ch])))
PACKAGES += gettext

# The functions that translate a format themselves, each with the place of that argument.
# xgettext counts a comma between braces too, so no argument before the format may have one.
MESSAGE_FUNCTIONS = diag_add:4 diag_error:3 diag_note:3 fault:3 fault_message:2 mistake_message:2 bytes_mistake:2 TITLE:1 parser_fail:3 parser_repair:3 \
    repl_message:2 repl_error:2 complain:1 console_note:1 checker_misuse:4 pascal_fail:3 pascal_mend:3 pascal_refuse:2 SAY:1 SAY_REGISTERS:1 \
    c_report:4 c_error:3 c_warning:3 c_mistake:3 preprocessor_fail:3
# Those that take a plain text, which is translated when it is shown.
TEXT_FUNCTIONS = parser_expected:2 parse_used_name:2 fault_format:4 PROCEDURE:4 FUNCTION:5 INTRINSIC:6
KEYWORDS = $(addprefix --keyword=,_ N_ PLURAL:1$(comma)2 translated:2 translated_plural:2$(comma)3 \
    $(TEXT_FUNCTIONS) $(MESSAGE_FUNCTIONS)) \
    $(patsubst %,--flag=%:c-format,$(MESSAGE_FUNCTIONS) arena_format:2 text_format:2) \
    $(patsubst %,--flag=%:pass-c-format,_:1 PLURAL:1 PLURAL:2 translated:2 translated_plural:2 translated_plural:3)
comma = ,

# The folder changes when a file is added to it or removed from it.
$(CATALOGS).c: src/translations/catalogs.awk src/translations $(PO_FILES)
	@mkdir -p $(@D)
	$(call brief,GEN) LC_ALL=C awk -f $< $(PO_FILES) > $@

$(CATALOGS).o: $(CATALOGS).c | $(AFTER_DEPS)
	$(call brief,CC,$<) $(COMPILE) -c $< -o $@

TRANSLATION_OBJECTS = $(call objects,translations) $(CATALOGS).o
VIEW_OBJECTS += $(TRANSLATION_OBJECTS)
$(BUILD)/algol60 $(INTERNALS): $(TRANSLATION_OBJECTS)

.PHONY: translation translations

$(TEMPLATE): $(TRANSLATED_SOURCES) src/translations/rules.mk | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(call brief,GEN) xgettext --from-code=UTF-8 --add-comments=TRANSLATORS --no-location --sort-output \
	    --package-name=algol60 --keyword $(KEYWORDS) --output=$@ $(TRANSLATED_SOURCES)

translation: $(TEMPLATE)
	@test -n "$(CODE)" || { echo 'Name the language, as in "make translation CODE=de".'; exit 1; }
	@test ! -e src/translations/$(CODE).po || { echo 'src/translations/$(CODE).po exists already.'; exit 1; }
	msginit --no-translator --locale=$(CODE).UTF-8 --input=$< --output-file=src/translations/$(CODE).po

translations: $(TEMPLATE)
	$(QUIET)for file in $(PO_FILES); do \
	    msgmerge --quiet --update --backup=none --no-location --sort-output --no-fuzzy-matching $$file $< && \
	    msgattrib --no-obsolete --output-file=$$file $$file && \
	    msgfmt --check-format --statistics --verbose --output-file=/dev/null $$file || exit 1; done
