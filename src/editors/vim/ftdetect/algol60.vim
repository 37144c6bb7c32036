autocmd BufNewFile,BufRead *@algol.patterns@ setfiletype algol60
autocmd BufNewFile,BufRead *@pl0.patterns@ setfiletype pl0
