" PL/0. If two items start at one place, the later one wins.
if exists("b:current_syntax")
  finish
endif

syntax case ignore
syntax sync fromstart

syntax match pl0Number /\<\d\+/
syntax region pl0Comment start=/{/ end=/}/
syntax region pl0Comment start=/(\*/ end=/\*)/
" After an operand, # is a comparison. Elsewhere it starts a comment.
syntax match pl0LineComment /#.*/
syntax match pl0Comparison /\v[[:alnum:]_)]@1<=\s*#/
syntax match pl0Keyword /\v<%(@pl0.keywords@)>/ nextgroup=pl0LineComment skipwhite

highlight default link pl0Comment Comment
highlight default link pl0Keyword Keyword
highlight default link pl0LineComment Comment
highlight default link pl0Number Number

let b:current_syntax = "pl0"
