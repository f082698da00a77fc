# Completion for grundy in bash. The program says what fits: see runtime/clients/cli/complete.c.

# Sets `words` to those up to the cursor, as typed. Bash has split them at = and @ as well.
_grundy_split() {
    local line=${COMP_LINE:0:COMP_POINT} piece i
    for ((i = 0; i <= COMP_CWORD; i++)); do
        if ((i == 0)) || [[ $line == [[:space:]]* ]]; then
            words+=('')
            line=${line#"${line%%[![:space:]]*}"}
        fi
        piece=${line:0:${#COMP_WORDS[i]}}
        words[${#words[@]} - 1]+=$piece
        line=${line:${#piece}}
    done
}

# Adds to `found` the paths that begin with $2: all, or with $1 = games only folders and games.
_grundy_add_paths() {
    local path
    while IFS= read -r path; do
        if [[ $1 == files || $path == *.game || -d ${path/#\~\//$HOME/} ]]; then
            found+=("$path")
            compopt -o filenames 2>/dev/null
        fi
    done < <(compgen -f -- "$2")
}

_grundy() {
    local words=() found=() paths lead word
    _grundy_split
    local typed=${words[${#words[@]} - 1]}
    local kept=${typed%"$2"} # bash replaces only $2, the end of the word
    kept=${kept//[\\\"\']/}
    words=("${words[@]//[\\\"\']/}")
    typed=${words[${#words[@]} - 1]}
    words=("${words[@]/#\~\//$HOME/}")
    {
        IFS=$'\t' read -r paths lead
        while IFS=$'\t' read -r word _; do
            found+=("$word")
        done
    } < <("${words[0]}" __complete "${words[@]:1}" 2>/dev/null </dev/null)
    if [[ $paths == files || $paths == games ]]; then
        _grundy_add_paths "$paths" "${typed#"$lead"}"
    fi

    COMPREPLY=()
    for word in "${found[@]}"; do
        if [[ $2 == @* && -d $word ]]; then
            word+=/ # bash does not see a folder behind the @
        fi
        word=$lead$word
        COMPREPLY+=("${word#"$kept"}")
    done
    if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=/] ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -F _grundy grundy
