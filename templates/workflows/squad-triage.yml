name: Squad triage

on:
  issues:
    types: [labeled]

permissions:
  contents: read
  issues: write

jobs:
  route:
    if: github.event.label.name == 'squad'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          sparse-checkout: '{{folder}}'
      # The script reads the issue as data. Its text is never put into a command.
      - name: Label the issue for a member
        uses: actions/github-script@v8
        with:
          script: await require('./{{folder}}/templates/issue-routing.cjs').routeIssue({ github, context });
