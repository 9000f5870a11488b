verdicts:
  changes-requested.txtar: BLOCKED negative_verdict inconclusive [major/open]
  below-its-checklist.txtar: BLOCKED negative_verdict inconclusive [major/open]
  no-changes-requested.txtar: UNEARNED inconclusive
  a-negation-in-another-clause.txtar: BLOCKED negative_verdict inconclusive [major/open]
  on-a-later-line.txtar: UNEARNED inconclusive
  beside-the-marker-of-the-policy.txtar: BLOCKED negative_verdict [major/open]
