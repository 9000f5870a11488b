# CodeRabbit's review is a marker in a known form.
any_spelling: true
verdicts:
  the-count.review.md: EARNED_PASS
  a-section.review.md: EARNED_PASS [nit/open]
  the-trailer.review.md: EARNED_PASS
  a-thread.txtar: EARNED_PASS [minor/open]
  a-range-that-ends-elsewhere.review.md: UNEARNED stale
  an-earlier-commit.txtar: UNEARNED stale
  unknown-words.review.md: UNEARNED unrecognized
  an-unknown-empty-section.review.md: UNEARNED unrecognized
  a-quoted-count.review.md: UNEARNED unrecognized
  an-approval-alone.txtar: UNEARNED green_only
  files-that-were-ignored.review.md: EARNED_PASS
  files-like-earlier-changes.review.md: EARNED_PASS
  files-lost-to-errors.review.md: UNEARNED partial
  files-whose-changes-were-unavailable.review.md: UNEARNED partial
  no-file-lost.review.md: EARNED_PASS
  files-lost-by-the-summary.comment.md: UNEARNED partial
