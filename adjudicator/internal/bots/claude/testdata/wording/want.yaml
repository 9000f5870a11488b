# Further wording.
verdicts:
  a-limit-has-been-reached.review.md: UNEARNED refused
  no-usage-is-left-this-month.review.md: UNEARNED refused
  the-spend-cap-has-been-reached.review.md: UNEARNED refused
  it-changes-too-many-files.review.md: UNEARNED refused
  the-size-of-the-diff-is-the-reason.review.md: UNEARNED refused
  in-progress.txtar: UNEARNED running
  working-with-no-link.comment.md: UNEARNED running
  bare-labels.txtar: UNEARNED silent [nit/open nit/open nit/open]
