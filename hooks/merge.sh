# Git's merge driver for memory files: merge.sh BASE OURS THEIRS PATH. If it fails, git config names a fallback.
shims=${0%/*}
. "$shims/common.sh"
find_squad && run_squad git-hook merge "$1" "$2" "$3" "./$4"
