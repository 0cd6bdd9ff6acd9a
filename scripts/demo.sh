#!/bin/sh
# Runs the main job in a scratch folder: move a team's memory to a branch, and share it between two clones.
set -eu
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

squad() { node "$project/dist/squad.cjs" "$@"; }
step() { printf '\n\n== %s\n' "$1"; }
export GIT_AUTHOR_NAME=Demo GIT_AUTHOR_EMAIL=demo@example.com
export GIT_COMMITTER_NAME=Demo GIT_COMMITTER_EMAIL=demo@example.com

git init -q --bare -b main "$scratch/origin.git"
git init -q -b main "$scratch/first"
cd "$scratch/first"
git remote add origin "$scratch/origin.git"

step 'Create a team'
squad init --yes 'A small web shop'
git add -A
git commit -q -m 'Add a squad'

step 'Move its memory to the squad-state branch, and push'
squad upgrade --state-backend orphan
git push -q origin main squad-state

step 'Two clones each record a decision, without seeing the other'
git clone -q "$scratch/origin.git" "$scratch/second"
squad decide 'Use Postgres' --by You --why 'Orders need transactions'
cd "$scratch/second"
squad decide 'Deploy on Fridays' --by You --why 'Rollbacks are quick'

step 'Both sync'
squad sync
cd "$scratch/first"
squad sync

step 'Both decisions are there, and the work tree is clean'
squad state read decisions.md
git status --short --branch
