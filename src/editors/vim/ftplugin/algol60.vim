if exists("b:did_ftplugin")
  finish
endif
let b:did_ftplugin = 1

compiler algol60
setlocal commentstring=comment\ %s;
let b:undo_ftplugin = "setlocal commentstring< errorformat< makeprg<"
