# Further wording.
verdicts:
  a-limit-above-a-summary.comment.md: UNEARNED refused
  only-the-shutdown-callout.review.md: UNEARNED silent
