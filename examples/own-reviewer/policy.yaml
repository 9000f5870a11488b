reviewers:
  - name: sqlcheck
    login: sqlcheck[bot]
    messages:
      - in: [comment]
        within: 2
        matches: '^review complete: (?P<count>\d+) issue'
        commit: [{matches: '^checked commit (?P<sha>[0-9a-f]+)'}]
        means: finished
      - {within: 2, says: out of credits, means: refused, set_up: Top up the credits.}
    threads:
      - {opens: "style:", severity: nit}
