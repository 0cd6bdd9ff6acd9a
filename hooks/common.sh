# Sourced by the other shims, which have set $shims. Git starts them at the top of the work tree.
if [ -z "${GIT_DIR-}" ] && [ -d .git ]; then git_dir=.git; else git_dir=$(git rev-parse --git-dir); fi
queue=$git_dir/squad/background

rebasing() {
  [ -d "$git_dir/rebase-merge" ] || [ -d "$git_dir/rebase-apply" ]
}

# Sets $found to a program on the PATH. A branch can put anything in the work tree, so that is not searched.
find_program() {
  top=$(pwd -P)
  rest=$PATH:
  while [ -n "$rest" ]; do
    found=${rest%%:*}
    rest=${rest#*:}
    case $found in /*) [ -f "$found/$1" ] && [ -x "$found/$1" ] || continue ;; *) continue ;; esac
    found=$(cd -P "$found" && pwd -P)/$1
    case $found in "$top"/*) ;; *) return 0 ;; esac
  done
  return 1
}

# Prefers the Squad that installed the hooks, because a GUI client's PATH may have none.
find_squad() {
  { read -r program && read -r script; } 2>/dev/null <"$shims/program" || script=
  if [ -f "$script" ]; then
    [ -x "$program" ] && return
    find_program node && program=$found && return
  fi
  script=
  find_program squad && program=$found
}

run_squad() {
  "$program" ${script:+"$script"} "$@"
}
