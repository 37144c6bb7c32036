// Tells Emscripten's linker that these functions of browser.c come from JavaScript. engine.js supplies them.
/* global mergeInto, LibraryManager */
mergeInto(LibraryManager.library, { engine_run: function () {}, engine_pause: function () {}, engine_seconds: function () {} });
