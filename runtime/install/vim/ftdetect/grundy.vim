autocmd BufNewFile,BufRead *.game setfiletype grundy
