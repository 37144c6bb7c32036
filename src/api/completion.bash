# Bash completion for algol60(1). The options and their values come from "algol60 --list-options".

_algol60() {
    local word=${COMP_WORDS[COMP_CWORD]} option='' name values choices=''

    # Bash splits --pass=name into three words.
    if [[ $word == = ]]; then
        word='' option=${COMP_WORDS[COMP_CWORD - 1]}
    elif [[ ${COMP_WORDS[COMP_CWORD - 1]} == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    while read -r name values; do
        if [[ ${name%=} == "$option" || $name == "${COMP_WORDS[COMP_CWORD - 1]}=" ]]; then
            choices=$values
            break
        elif [[ $word == -* ]]; then
            choices+=" $name"
        fi
    done < <("${COMP_WORDS[0]/#\~/$HOME}" --list-options 2>/dev/null)

    # In a list, only the last item is completed. With no reply, bash completes file names.
    local listed=${word%"${word##*,}"}
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${word#"$listed"}")
    if [[ ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -o default -F _algol60 algol60
