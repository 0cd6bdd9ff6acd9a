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
          script: |
            {{readTeam}}

            const existing = await github.paginate(github.rest.issues.listLabelsForRepo, context.repo);
            const names = new Set(existing.map(({ name }) => name.toLowerCase()));
            const wanted = members().map((member) => [labelOf(member), `For ${member.name}`]);
            for (const [name, description] of [['squad', 'For the Squad team to route'], ...wanted]) {
              if (names.has(name)) continue;
              names.add(name);
              await github.rest.issues.createLabel({ ...context.repo, name, description, color: '5b7fa6' });
            }
