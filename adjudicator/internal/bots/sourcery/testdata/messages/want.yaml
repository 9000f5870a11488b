# Sourcery's verdicts and notices.
verdicts:
  a-label-in-a-new-section.review.md: UNEARNED count_mismatch
  a-full-review.review.md: EARNED_PASS
  an-older-greeting.review.md: EARNED_PASS
  the-quick-approval.txtar: UNEARNED green_only
  a-human-is-needed.review.md: UNEARNED inconclusive
  a-blocking-finding.txtar: BLOCKED negative_verdict [minor/open]
  a-blocking-finding-of-an-earlier-round.txtar: EARNED_PASS [minor/resolved]
  a-blocking-finding-that-stands-nowhere.review.md: BLOCKED negative_verdict [major/open]
  a-budget.review.md: UNEARNED refused
  a-rate-limit.comment.md: UNEARNED refused
  a-size.review.md: UNEARNED refused
  no-reason.review.md: UNEARNED refused
  a-failed-fetch.review.md: UNEARNED errored
  another-reason.comment.md: UNEARNED skipped
  an-answer-about-the-code.comment.md: absent
  a-withdrawn-approval.review.md: UNEARNED silent
  the-review-guide.comment.md: UNEARNED silent
  a-skipped-check.txtar: UNEARNED skipped
  a-green-check.txtar: UNEARNED green_only
  a-failed-check-about-a-rate-limit-in-the-code.txtar: BLOCKED check_failed refused
