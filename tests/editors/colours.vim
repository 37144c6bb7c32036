" Writes a line to $COLOURS for each file of the argument list, in the form that colours.c prints.
let s:letters = {'Comment': 'c', 'Keyword': 'k', 'Number': 'n', 'String': 's'}

function! s:Letter(line, column)
  let item = synIDattr(synID(a:line, a:column, 1), 'name')
  return item == '' ? 't' : get(s:letters, get(hlget(item)[0], 'linksto', ''), 't')
endfunction

function! s:Letters(line)
  return join(map(range(1, len(getline(a:line))), {_, column -> s:Letter(a:line, column)}), '') . 't'
endfunction

for s:file in argv()
  execute 'edit' fnameescape(s:file)
  call writefile([join(map(range(1, line('$')), {_, line -> s:Letters(line)}), '')], $COLOURS, 'a')
endfor
