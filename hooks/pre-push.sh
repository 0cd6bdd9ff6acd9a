# Sourced by hook.sh with git's arguments and input. It never holds a push up.

# The push is an ancestor of this process; a hook manager may stand in between.
find_push() {
  push=$PPID
  while [ "${push:-0}" -gt 1 ]; do
    if [ -r "/proc/$push/stat" ]; then
      read -r _ name rest <"/proc/$push/stat"
      rest=${rest##*) }
      rest=${rest#* }
    else
      rest=$(ps -o ppid= -p "$push") && name=$(ps -o comm= -p "$push") || return 1
      rest=${rest##* }
    fi
    case $name in git | '(git)' | */git) return 0 ;; esac
    push=${rest%% *}
  done
  return 1
}

# Sets $pushed to the state refs that the user is pushing, and $behind if git will reject one.
read_push() {
  while read -r _ ours ref theirs; do
    case $ref in refs/heads/squad-state* | refs/notes/squad* | refs/notes/team-state*) ;; *) continue ;; esac
    case $ours in *[!0]*) pushed="$pushed $ref" ;; *) continue ;; esac
    case $theirs in *[!0]*) git merge-base --is-ancestor "$theirs" "$ours" || behind=1 ;; esac
  done
  # Git does not list a ref that it knows already to be behind.
  for branch in $(git for-each-ref --format='%(refname:lstrip=-1)' "refs/remotes/$1/squad-state*"); do
    git merge-base --is-ancestor "refs/remotes/$1/$branch" "refs/heads/$branch"
    [ $? != 1 ] || behind=1
  done
}

pushed= behind=
[ "$1" != "$(git config squad.remote || echo origin)" ] || read_push "$1" 2>/dev/null
[ -z "$behind" ] || echo "squad: $1 has newer team memory; merging it with yours in the background." >&2

# A push of ours would race this one, so the worker waits for it to end.
find_push 2>/dev/null || push=unknown
[ -d "$queue" ] || mkdir -p "$queue"
echo "$pushed" >>"$queue/push-$push"
