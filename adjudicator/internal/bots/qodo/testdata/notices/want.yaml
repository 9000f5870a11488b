# Qodo's notices.
verdicts:
  busy.comment.md: UNEARNED running
  looking.comment.md: UNEARNED running
  a-heading-with-no-result.comment.md: UNEARNED running
  busy-above-an-earlier-result.comment.md: BLOCKED open_findings running [major/open]
  billing.comment.md: UNEARNED refused
  paused.comment.md: UNEARNED refused
  the-free-tier.comment.md: UNEARNED refused
  gone-wrong.comment.md: UNEARNED errored
  an-answer-that-speaks-of-going-wrong.comment.md: absent
  only-a-summary.comment.md: UNEARNED skipped
  a-summary-and-a-result.txtar: EARNED_PASS
  an-approval.txtar: UNEARNED green_only
