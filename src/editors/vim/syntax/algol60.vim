" ALGOL 60, with keywords in lower case, in upper case, in quotes or underlined.
" If two items start at one place, the later one wins.
if exists("b:current_syntax")
  finish
endif
scriptencoding utf-8

syntax case match
syntax sync fromstart

" The ways to write one of some keywords.
function! s:Spelled(lower, upper)
  return '%(<%(' . a:lower . '|' . a:upper . ')>|''%(' . a:lower . '|' . a:upper . ')''|"%(' . a:upper . ')")'
endfunction

syntax match algol60Procedure /\v<%(@algol.procedures@)>/
syntax match algol60Number /\v%(<\d+%([.·]\d+)?|[[:alnum:])]@1<!\.\d+)%(%([#@⏨eE]|₁₀|'10')[-+]?\d+)?/
syntax match algol60Number /\v%([#@⏨]|₁₀|'10')[-+]?\d+/

syntax region algol60String start=/"/ skip=/\\./ end=/"/
syntax region algol60String start=/“/ end=/”/
syntax region algol60Nested start=/‘/ end=/’/ contains=algol60Nested
syntax region algol60Nested start=/«/ end=/»/ contains=algol60Nested
syntax region algol60Nested start=/`/ end=/'/ contains=algol60Nested
syntax region algol60Nested matchgroup=algol60Nested start=/'('/ end=/')'/ contains=algol60Nested

execute 'syntax match algol60Keyword /\v' . s:Spelled('@algol.keywords@|boolean|go\s*to', '@algol.KEYWORDS@|GO\s*TO') . '/'
execute 'syntax match algol60Keyword /\v' . s:Spelled('@algol.optional@', '@algol.OPTIONAL@') . '/'
" Any run of underlined characters is a keyword.
syntax match algol60Keyword /\v%(.̲)+/

" A comment ends at a semicolon. The text after "end" is a comment too, and it also ends at "end" or "else".
" \%#=1 chooses the older engine for patterns, because the newer one misses underlined words among alternatives.
let s:end = '%(' . s:Spelled('end', 'END') . '|e̲n̲d̲|E̲N̲D̲)'
let s:else = '%(' . s:Spelled('else', 'ELSE') . '|e̲l̲s̲e̲|E̲L̲S̲E̲)'
let s:comment = '%(' . s:Spelled('comment', 'COMMENT') . '|c̲o̲m̲m̲e̲n̲t̲|C̲O̲M̲M̲E̲N̲T̲)'
execute 'syntax region algol60Comment start=/\%#=1\v' . s:comment . '/ end=/\v;|；\s*$/'
execute 'syntax region algol60AfterEnd matchgroup=algol60Keyword start=/\%#=1\v' . s:end . '/'
      \ 'end=/\%#=1\v\ze%([;；]|' . s:end . '|' . s:else . ')/'

highlight default link algol60AfterEnd Comment
highlight default link algol60Comment Comment
highlight default link algol60Keyword Keyword
highlight default link algol60Nested String
highlight default link algol60Number Number
highlight default link algol60Procedure Function
highlight default link algol60String String

let b:current_syntax = "algol60"
