#!/bin/sh
# The line protocol in shell: plays the game's shapes in turn.
while read -r word rest; do
    case $word in
        new) set -- $rest; shift 4 ;;
        round) set -- "$@" "$1"; shift ;;
        *) continue ;;
    esac
    echo "$1"
done
