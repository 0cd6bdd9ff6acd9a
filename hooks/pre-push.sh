# Sourced by hook.sh with git's arguments and input. It exits with 3 to stop a push that would send something private.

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

# Upstream Squad lets agents commit these private folders to the branch. A sync leaves them out.
has_unpublished_sessions() {
  [ -n "$(git log -1 --full-history --no-renames --diff-filter=AM --format=%H "$1" \
    --not --remotes --glob=refs/squad/remotes -- sessions .scratch)" ]
}

# Sets $pushed to the state refs that the user is pushing, $behind if git will reject one, $private if one holds
# sessions, and $unscreened to the notes refs with unpublished commits that git made.
read_push() {
  while read -r source ours ref theirs; do
    case $source in refs/notes/squad*/*)
      [ -z "$(git rev-list -1 --grep="by 'git " "$ours" --not --glob=refs/squad/remotes)" ] ||
        unscreened="$unscreened $source"
      ;;
    esac
    case $ref in refs/heads/squad-state* | refs/notes/squad* | refs/notes/team-state*) ;; *) continue ;; esac
    case $ours in *[!0]*) pushed="$pushed $ref" ;; *) continue ;; esac
    ! has_unpublished_sessions "$ours" || private=1
    case $theirs in *[!0]*) git merge-base --is-ancestor "$theirs" "$ours" || behind=1 ;; esac
  done
  # Git does not list a ref that it knows already to be behind.
  for branch in $(git for-each-ref --format='%(refname:lstrip=-1)' "refs/remotes/$1/squad-state*"); do
    git merge-base --is-ancestor "refs/remotes/$1/$branch" "refs/heads/$branch"
    [ $? != 1 ] || behind=1
  done
}

pushed= behind= private= unscreened=
read_push "$1" 2>/dev/null
if [ -n "$private" ]; then
  echo 'squad: this push would publish private sessions that upstream Squad committed. Run "squad sync", which leaves them out, then push again.' >&2
  exit 3
fi
if [ -n "$unscreened" ]; then
  run_squad git-hook pre-push $unscreened </dev/null
  [ $? != 3 ] || exit 3
fi
[ "$1" = "$(git config squad.remote || echo origin)" ] || pushed= behind=
[ -z "$behind" ] || echo "squad: $1 has newer team memory; merging it with yours in the background." >&2

# A push of ours would race this one, so the worker waits for it to end.
find_push 2>/dev/null || push=unknown
[ -d "$queue" ] || mkdir -p "$queue"
echo "$pushed" >>"$queue/push-$push"
