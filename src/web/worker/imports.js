// Tells Emscripten's linker that these functions of browser.c and line_editor.c come from JavaScript.
/* global mergeInto, LibraryManager */
mergeInto(LibraryManager.library, {
  engine_run: function () {},
  engine_pause: function () {},
  engine_seconds: function () {},
  engine_paste_goes_on: function () {},
});
