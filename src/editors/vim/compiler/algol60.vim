" :make runs the program in the buffer, and jumps to its first message. :make --check only checks it.
if exists("current_compiler")
  finish
endif
let current_compiler = "algol60"

let s:command = 'algol60 --color=never $* -- %:S'
" Vim collects both outputs of the command. Descriptor 3 takes the program's own output past that, to the screen.
if &shell =~# '\v(^|/)(ba|da|k|z)?sh$'
  let s:command = 'exec 3>&1; { ' . s:command . ' >&3; }'
endif
execute 'CompilerSet makeprg=' . escape(s:command, ' ')
" The quoted lines of the program start with blanks or a number, and then a bar.
let s:formats = ['%-G%*[ 0-9] |%.%#', '%f:%l:%c: %trror: %m', '%f:%l:%c: %tarning: %m', '%f:%l:%c: %tote: %m',
      \ '%f:%l:%c: %m']
execute 'CompilerSet errorformat=' . escape(join(s:formats, ','), ' |')
