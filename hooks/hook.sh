# Squad's part of a git hook: hook.sh NAME [ARGUMENT...]
# It runs on every commit, so it uses shell builtins wherever it can.
[ -z "${SQUAD_SYNC_ACTIVE-}" ] || exit 0
hook=$1
shift
shims=${0%/*}
. "$shims/common.sh"

on_state_branch() {
  read -r head <"$git_dir/HEAD"
  # With reftable the file is only a placeholder.
  [ "$head" != 'ref: refs/heads/.invalid' ] || head="ref: $(git symbolic-ref -q HEAD)"
  case $head in 'ref: refs/heads/squad-state'*) return 0 ;; esac
  return 1
}

team_files_staged() {
  ! GIT_LITERAL_PATHSPECS=0 git diff --cached --quiet --no-renames --diff-filter=d -- \
    ':(glob)**/.squad/**' ':(glob)**/.ai-team/**'
}

worker_is_running() {
  { read -r worker <"$queue/worker" && kill -0 "$worker"; } 2>/dev/null || return 1
  # A process id can be reused, so a request that nobody takes is a reason to look closer.
  [ ! -e "$queue/wanted" ] || [ -z "$(find "$queue/worker" -mmin +15 2>/dev/null)" ]
}

# The worker gives up its claim before it last looks for a request, so none is missed.
request_sync() {
  [ -d "$queue" ] || mkdir -p "$queue" || return
  was_running=
  worker_is_running && was_running=1
  true >"$queue/wanted" || return
  [ -n "$was_running" ] && [ -e "$queue/worker" ] && return
  detach=
  command -v setsid >/dev/null && detach=setsid
  $detach sh "$shims/background.sh" </dev/null >/dev/null 2>&1 &
  echo $! >"$queue/worker"
}

# A squash merge does not record what it merged, and git deletes its draft message before post-commit.
note_squash() {
  if [ -f "$git_dir/SQUASH_MSG" ]; then
    mkdir -p "$queue" && sed -n 's/^commit \([0-9a-f]*\).*/\1/p' "$git_dir/SQUASH_MSG" >"$queue/squashing"
  elif [ -e "$queue/squashing" ]; then
    rm -f "$queue/squashing"
  fi
}

confirm_squash() {
  [ -e "$queue/squashing" ] || return 0
  read -r tip <"$queue/squashing" && true >"$queue/squashed-$tip"
  rm -f "$queue/squashing"
}

case $hook in
  pre-commit)
    note_squash
    on_state_branch || team_files_staged || exit 0
    find_squad || exit 0
    run_squad git-hook pre-commit </dev/null
    case $? in
      0) ;;
      3) exit 1 ;;
      *) echo 'squad: the pre-commit check failed, so it was skipped. Run "squad doctor".' >&2 ;;
    esac
    exit 0
    ;;
  # A rebase ends with post-rewrite, an amend has been through post-commit, and 0 is a checkout of files.
  post-commit)
    confirm_squash
    ! rebasing || exit 0
    ;;
  post-checkout) [ "${3-}" != 0 ] || exit 0 ;;
  post-rewrite) [ "${1-}" = rebase ] || exit 0 ;;
esac

if ! find_squad; then
  [ "$hook" = post-checkout ] && rebasing ||
    echo 'squad: not found, so team memory is not being synced. Install it, then run "squad hooks install".' >&2
  exit 0
fi
[ "$hook" != pre-push ] || . "$shims/pre-push.sh"
request_sync
exit 0
