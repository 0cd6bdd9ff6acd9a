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
          script: |
            {{readTeam}}

            const mentions = (words, phrase) => ` ${words.join(' ')} `.includes(` ${wordsOf(phrase).join(' ')} `);

            // By name, and by the words of the routing table. `squad triage` applies the full rules.
            function chooseMember({ title, body }) {
              const team = members();
              const named = team.find(({ name }) => wordsOf(title.split(/[,:]/)[0]).join() === wordsOf(name).join());
              if (named) return { member: named, reason: 'the title names them' };

              const singular = (text) => wordsOf(text).map((word) => word.replace(/(?<=...)s$/, ''));
              const words = singular(`${title} ${body ?? ''}`);
              let best;
              for (const { cells } of tableRows('routing.md')) {
                const work = cells['work type'] ?? cells.domain;
                const member = team.find(({ name }) => mentions(wordsOf(cells['route to'] ?? cells.agent ?? ''), name));
                if (!work || !member) continue;
                const phrases = `${work},${cells.examples ?? ''}`.split(/[,;&/]| and /).map((text) => singular(text).join(' '));
                const score = phrases.filter((phrase) => phrase && mentions(words, phrase)).length;
                if (score > (best?.score ?? 0)) best = { member, score, reason: `it matches the rule "${work}"` };
              }
              const lead = team.find(({ role }) => /\b(lead|architect)\b/i.test(role)) ?? team[0];
              return best ?? (lead && { member: lead, reason: 'no routing rule matches it' });
            }

            const { issue } = context.payload;
            const choice = chooseMember(issue);
            if (!choice || issue.labels.some(({ name }) => name.toLowerCase().startsWith('squad:'))) return;
            const target = { ...context.repo, issue_number: issue.number };
            await github.rest.issues.addLabels({ ...target, labels: [labelOf(choice.member)] });
            await github.rest.issues.createComment({ ...target, body: `Routed to ${choice.member.name}: ${choice.reason}.` });
