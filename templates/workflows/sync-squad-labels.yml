name: Squad labels

on:
  push:
    paths: ['{{folder}}/team.md']
  workflow_dispatch:

permissions:
  contents: read
  issues: write

jobs:
  labels:
    if: github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          sparse-checkout: '{{folder}}'
      - name: Create a label for each member
        uses: actions/github-script@v8
        with:
          script: await require('./{{folder}}/templates/issue-routing.cjs').syncLabels({ github, context });
