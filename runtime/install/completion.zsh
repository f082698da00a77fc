#compdef grundy
# Completion for grundy in zsh. The program says what fits: see runtime/clients/cli/complete.c.

local -a typed lines names params expl
local line result=1

typed=("${(@Q)words[1,CURRENT-1]}" "${(Q)PREFIX}")
typed=("${(@)typed/#\~\//$HOME/}")
lines=("${(@f)$("$typed[1]" __complete "${(@)typed[2,-1]}" 2>/dev/null </dev/null)}")
local paths=${lines[1]%%$'\t'*} lead=${lines[1]#*$'\t'}
[[ -n $lead ]] && compset -p $#lead

for line in "${(@)lines[2,-1]}"; do
    if [[ $line == *=$'\t' ]]; then
        params+=("${line%$'\t'}")
    else
        names+=("${${line%$'\t'}/$'\t'/:}")
    fi
done

_describe -t words word names && result=0
_describe -t params param params -S '' && result=0
case $paths in
files) _files && result=0 ;;
games) _wanted files expl 'game file' _files -g '*.game(-.)' && result=0 ;;
esac
return result
