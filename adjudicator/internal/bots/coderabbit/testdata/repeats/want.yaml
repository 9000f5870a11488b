# CodeRabbit's repeats are one finding.
any_spelling: true
verdicts:
  by-title.txtar: BLOCKED open_findings [major/open]
  by-hash.txtar: BLOCKED open_findings [major/open]
  by-a-hash-that-ends-a-line.txtar: BLOCKED open_findings [major/open]
  by-neither.txtar: BLOCKED open_findings [major/open minor/open]
  a-fix-is-reopened.txtar: BLOCKED open_findings [major/open]
  a-refusal-to-fix-stands.txtar: EARNED_PASS [major/wontfix]
  one-title-with-two-hashes.review.md: EARNED_PASS [nit/open nit/open]
  one-title-on-two-lines-of-a-list.review.md: EARNED_PASS [nit/open nit/open]
  one-title-in-two-files.review.md: EARNED_PASS [nit/open nit/open]
