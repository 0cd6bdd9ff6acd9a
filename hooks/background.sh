# Turns any number of requests from hook.sh into one sync, once git has finished what it is doing.
trap '' HUP
shims=${0%/*}
. "$shims/common.sh"
find_squad
export SQUAD_SYNC_ACTIVE=1
# These describe the commit that started us, and not the commits that a sync makes.
unset GIT_AUTHOR_NAME GIT_AUTHOR_EMAIL GIT_AUTHOR_DATE GIT_COMMITTER_DATE GIT_REFLOG_ACTION

pause() {
  sleep 0.25 || sleep 1
}

# Waits for up to ten minutes each. Where the push's process cannot be seen, twenty seconds stand in.
wait_for_pushes() {
  for mark in "$queue"/push-*; do
    [ -e "$mark" ] || return 0
    push=${mark##*-}
    [ "$push" != unknown ] || sleep 20
    pauses=0
    while kill -0 "$push" && [ $((pauses += 1)) -le 2400 ]; do pause; done
    pushed="$pushed $(cat "$mark")"
    rm -f "$mark"
  done
  pause
  wait_for_pushes
}

# A long rebase is left alone: its post-rewrite asks again.
wait_for_rebase() {
  pauses=0
  while rebasing; do
    [ $((pauses += 1)) -le 12 ] || return 1
    pause
  done
}

while [ -e "$queue/wanted" ]; do
  echo $$ >"$queue/worker" || exit
  pause
  pause
  pushed=
  wait_for_rebase
  wait_for_pushes
  rm -f "$queue/wanted" || exit
  rebasing || run_squad git-hook sync $pushed >"$queue/log" 2>&1
  [ -e "$queue/wanted" ] || rm -f "$queue/worker"
done
rm -f "$queue/worker"
