# Copilot's counts are checked.
any_spelling: true
verdicts:
  comments-generated.txtar: UNEARNED count_mismatch [nit/open]
  comments-generated-in-the-details.review.md: UNEARNED count_mismatch
  the-sum-of-the-findings.txtar: UNEARNED count_mismatch [nit/open]
  findings-with-no-list.review.md: UNEARNED count_mismatch
  the-links-of-the-open-list.txtar: UNEARNED count_mismatch [nit/open]
  an-open-count-with-no-list.review.md: UNEARNED count_mismatch
  an-open-thread-of-an-earlier-round.txtar: EARNED_PASS [nit/open]
  a-count-in-the-account-of-the-change.review.md: EARNED_PASS
  suppressed-comments.review.md: UNEARNED count_mismatch
  previously-missed.review.md: UNEARNED count_mismatch
