# Devin's markers and notices.
verdicts:
  a-label-in-a-new-section.review.md: UNEARNED count_mismatch
  no-issues-and-flags.review.md: EARNED_PASS
  a-flag-that-is-not-posted.review.md: EARNED_PASS
  below-a-later-callout.review.md: UNEARNED count_mismatch
  quoted-by-the-agent.review.md: absent
  findings-on-its-site.review.md: UNEARNED count_mismatch
  bugs-that-are-not-posted.review.md: UNEARNED count_mismatch
  the-agents-talk.comment.md: absent
  the-agents-review.review.md: absent
  starting.comment.md: UNEARNED running
  started-and-ended-with-no-review.txtar: UNEARNED green_only
  analysing.txtar: UNEARNED running
  a-red-status.txtar: BLOCKED check_failed
  no-credits.txtar: UNEARNED refused
  skipped.txtar: UNEARNED skipped
