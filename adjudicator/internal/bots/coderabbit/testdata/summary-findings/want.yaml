# CodeRabbit's summary holds findings.
any_spelling: true
verdicts:
  concerns-under-a-new-title.comment.md: UNEARNED count_mismatch
  an-error.comment.md: BLOCKED open_findings [major/open]
  a-warning-and-one-that-is-inconclusive.comment.md: EARNED_PASS [minor/open]
  the-newer-table.comment.md: EARNED_PASS [minor/open]
  fewer-rows-than-declared.comment.md: UNEARNED count_mismatch [minor/open]
  a-tally-with-no-table.comment.md: UNEARNED count_mismatch
  the-banner-with-no-table.comment.md: UNEARNED count_mismatch
  all-passed.comment.md: EARNED_PASS
  a-walkthrough-in-the-same-words.comment.md: BLOCKED open_findings [major/open]
  a-high-concern.comment.md: BLOCKED open_findings [major/open]
  two-concerns.comment.md: EARNED_PASS [minor/open nit/open]
  no-concerns.comment.md: EARNED_PASS
  a-concern-beside-a-limit.comment.md: BLOCKED open_findings refused [major/open]
