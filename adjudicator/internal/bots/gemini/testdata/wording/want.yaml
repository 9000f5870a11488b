# Further wording.
verdicts:
  only-the-shutdown-callout.review.md: UNEARNED silent
