# Codex's findings are graded by their badge.
any_spelling: true
verdicts:
  p0.txtar: BLOCKED open_findings [blocker/open]
  p1.txtar: BLOCKED open_findings [major/open]
  p2.txtar: EARNED_PASS [minor/open]
  p3.txtar: EARNED_PASS [nit/open]
  no-badge.txtar: BLOCKED open_findings [major/open]
  in-the-body.review.md: BLOCKED open_findings [minor/open major/open]
  in-the-body-and-as-a-thread.txtar: EARNED_PASS [minor/open]
  one-title-on-two-lines.review.md: EARNED_PASS [minor/open minor/open]
  in-a-comment.comment.md: BLOCKED open_findings [major/open]
  quoted-in-a-tasks-report.comment.md: absent
  a-listed-thread.txtar: EARNED_PASS [minor/open]
  a-listed-thread-that-is-resolved.txtar: EARNED_PASS [minor/resolved]
  a-title-that-says-resolved.txtar: EARNED_PASS [minor/open]
  a-blocking-thread.txtar: BLOCKED open_findings [major/open]
  an-entry-with-no-thread.comment.md: BLOCKED open_findings [major/open]
  fewer-entries-than-declared.comment.md: UNEARNED count_mismatch [minor/open]
  a-thread-that-the-list-leaves-out.txtar: EARNED_PASS [minor/open]
places:
  a-place-in-a-link.review.md: cart/[id].go:3 Round once
