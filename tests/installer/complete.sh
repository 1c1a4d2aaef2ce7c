#!/usr/bin/env bash
# Prints what a real shell offers at the end of a line. Usage: complete.sh bash|zsh|fish FOLDER LINE
export FOLDER=$2 LINE=$3

# shellcheck disable=SC2016
case $1 in
bash)
    # shellcheck source=/dev/null
    . "$FOLDER/gpuvet.bash"
    read -ra COMP_WORDS <<<"$LINE"
    if [[ $LINE == *' ' ]]; then COMP_WORDS+=(''); fi
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _gpuvet gpuvet "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    printf '%s\n' "${COMPREPLY[@]}"
    ;;
fish)
    fish --no-config -c 'source $FOLDER/gpuvet.fish; complete -C $LINE' | cut -f 1
    ;;
zsh)
    # zsh completes only in its line editor, so this types into one, where Tab inserts every match.
    cat >.zshrc <<'TEXT'
fpath=($FOLDER $fpath)
autoload -U compinit && compinit -u
every() { _main_complete _complete; compstate[insert]=all }
zle -C every complete-word every
tell() { print -l -- ${${(z)BUFFER}[2,-1]} >offered; exit }
zle -N tell
bindkey '^I' every '^G' tell
PS1=ready
TEXT
    ZDOTDIR=$PWD TERM=vt100 zsh -fc 'zmodload zsh/zpty; zpty editor zsh -di; zpty -r editor seen "*ready*"
        zpty -wn editor "$LINE$(printf "\t\a")"; zpty -r editor >/dev/null; cat offered; rm offered'
    ;;
esac
