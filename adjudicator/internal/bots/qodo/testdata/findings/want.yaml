# Qodo's findings and counts.
verdicts:
  a-new-badge-below-a-lesser-one.comment.md: BLOCKED open_findings [nit/open blocker/open]
  by-their-badges-with-no-pills.comment.md: BLOCKED open_findings [major/open minor/open nit/open]
  two-with-one-title.comment.md: EARNED_PASS [minor/open minor/open]
  by-their-group.comment.md: BLOCKED open_findings [major/open nit/open]
  entries-that-never-close.comment.md: EARNED_PASS [minor/open minor/resolved]
  struck-through-by-a-persons-dismissal.comment.md: BLOCKED open_findings [major/open]
  an-entry-and-its-thread.txtar: BLOCKED open_findings [major/open]
  with-garbled-tags.txtar: BLOCKED open_findings [major/open]
  a-thread-with-no-badge.txtar: EARNED_PASS [nit/open]
  resolved.txtar: EARNED_PASS [major/fixed]
  resolved-in-the-older-form.txtar: EARNED_PASS [major/fixed]
  more-pills-than-findings.comment.md: UNEARNED count_mismatch [minor/open]
  pills-broken-down-again.comment.md: EARNED_PASS [minor/open]
  a-short-group.comment.md: UNEARNED count_mismatch [minor/open minor/open]
  omitted-findings.comment.md: UNEARNED count_mismatch [minor/open]
  omitted-findings-with-a-thread.txtar: EARNED_PASS [nit/open minor/open]
  the-red-entries-of-a-compliance-guide.comment.md: EARNED_PASS [minor/open minor/open]
  a-badge-above-each-empty-group.comment.md: EARNED_PASS
  an-unknown-block-with-a-line-of-an-entry.comment.md: UNEARNED count_mismatch [minor/open]
listings:
  a-path-with-brackets.comment.md: "app/[id]/total.go:42 Code Review by Qodo: Guard coupon"
