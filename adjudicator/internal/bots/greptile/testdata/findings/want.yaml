# Greptile's findings and counts.
verdicts:
  by-badge-or-label.txtar: BLOCKED open_findings [blocker/open major/open nit/open major/open]
  an-entry-and-the-thread-that-it-links-to.txtar: EARNED_PASS [minor/open]
  an-entry-with-no-thread.comment.md: BLOCKED open_findings [major/open]
  an-entry-and-its-bullet.txtar: BLOCKED open_findings [major/open minor/open]
  bullets-with-no-heading.comment.md: BLOCKED open_findings [major/open]
  no-bullets-left.comment.md: absent
  bold-paths.comment.md: UNEARNED silent [minor/open nit/open]
  more-declared-than-this-runs-threads.txtar: UNEARNED count_mismatch [minor/open minor/open]
  ten-declared.txtar: UNEARNED count_mismatch
  a-reviews-count-with-the-list-that-follows-it.txtar: EARNED_PASS [minor/open minor/open]
  an-earlier-count-which-a-later-list-does-not-meet.txtar: UNEARNED count_mismatch [minor/open]
  its-checks-count-and-a-list-in-a-review-of-the-head.txtar: EARNED_PASS [minor/open]
  its-checks-count-and-a-list-in-a-review-of-another-commit.txtar: UNEARNED count_mismatch [minor/open]
  its-checks-count-and-a-list-from-before-the-push.txtar: UNEARNED count_mismatch [minor/open]
listings:
  an-entry-outside-the-diff.comment.md: "cart/tax.go:7 Comments Outside Diff: The rate is lost"
