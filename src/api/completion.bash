# Bash completion for algol60(1).

_algol60() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices listed=
    local modes='name value reference value-result result need macro'
    local fits='first next best worst fixed:' collectors='none count mark-sweep compact copy'

    # Bash splits --pass=name into three words.
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    elif [[ $option == --compare ]]; then
        option=
    fi

    case $option in
    --pass) choices=$modes ;;
    --compare)
        choices="$modes static dynamic deep shallow stack static-storage $fits $collectors"
        listed=${word%"${word##*,}"}
        ;;
    --scope) choices='static dynamic' ;;
    --binding) choices='deep shallow' ;;
    --dialect) choices='marst nase x1 cdc kdf9 edinburgh ibm' ;;
    --links) choices='display access' ;;
    --show | --blank)
        choices='links returns formals variables arrays tops temporaries heap'
        [[ $option == --show ]] || choices+=' addresses'
        listed=${word%"${word##*,}"}
        ;;
    --record) choices='blocks simple links display pl0 sebesta dragon dragon-display' ;;
    --blocks) choices='shared records' ;;
    --storage) choices='stack static' ;;
    --fit) choices=$fits ;;
    --collect) choices=$collectors ;;
    --grow) choices='down up' ;;
    --labels | --language) choices='en zh' ;;
    --format) choices='text json svg dot' ;;
    --color) choices='auto always never' ;;
    *)
        # With no reply, bash completes file names.
        COMPREPLY=()
        [[ $word == -* ]] || return 0
        choices='-e -i -o --binding= --blank= --blocks= --calls --check --collect= --color= --compare --cost --debug --dialect= --encoding=
            --fit= --format= --grow= --heap= --help --html= --labels= --language= --layout --library= --links= --max-memory= --max-output= --max-steps= --max-time=
            --min-chunk= --no-files --no-fuse --pass= --quadruples --record= --scope= --seed= --sequences --show=
            --stack-at= --storage= --stress-heap --strict --trace --version'
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$choices" -- "${word#"$listed"}")
    if [[ ${COMPREPLY[0]} == *= ]]; then
        compopt -o nospace 2>/dev/null
    fi
    return 0
}

complete -o default -F _algol60 algol60
