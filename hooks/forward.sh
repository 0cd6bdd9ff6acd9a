#!/bin/sh
# Stands in for a hook that Squad cannot add a section to: runs Squad's part, then that hook from its own place.
name=${0##*/}
squad_dir=${0%/*/*}
theirs=$(git config --type=path --get-all core.hooksPath | grep -vxF "${0%/*}" | tail -n 1)
theirs=${theirs:-${squad_dir%/*}/hooks}/$name

case $name in
  pre-push)
    input=$(cat)
    replay() { [ -z "$input" ] || printf '%s\n' "$input"; }
    replay | sh "$squad_dir/shims/hook.sh" "$name" "$@" || [ $? != 3 ] || exit 1
    [ -x "$theirs" ] || exit 0
    replay | "$theirs" "$@"
    exit
    ;;
  pre-commit | post-commit | post-merge | post-checkout | post-rewrite)
    sh "$squad_dir/shims/hook.sh" "$name" "$@" </dev/null || exit
    ;;
esac
[ ! -x "$theirs" ] || exec "$theirs" "$@"
