# CodeRabbit's sections hold findings.
any_spelling: true
verdicts:
  a-label-with-no-lines-in-a-new-section.review.md: UNEARNED count_mismatch
  outside-the-diff.review.md: BLOCKED open_findings [major/open]
  outside-the-diff-with-no-label.review.md: EARNED_PASS [minor/open]
  outside-the-diff-flat.review.md: BLOCKED open_findings [major/open]
  flat-with-pictures.review.md: BLOCKED open_findings [major/open]
  flat-and-not-quoted-above-the-file-lists.review.md: EARNED_PASS [minor/open]
  failed-to-post.review.md: BLOCKED open_findings [blocker/open]
  overflow-of-major-ones.review.md: BLOCKED open_findings [major/open]
  overflow-of-minor-ones.review.md: EARNED_PASS [minor/open]
  quiet-mode.review.md: BLOCKED open_findings [major/open]
  nitpicks.review.md: EARNED_PASS [nit/open]
  a-labelled-nitpick.review.md: BLOCKED open_findings [major/open]
  a-title-in-another-case.review.md: EARNED_PASS [nit/open]
  the-title-of-2024.review.md: EARNED_PASS [nit/open]
  counts-after-a-colon.review.md: EARNED_PASS [nit/open]
  all-on-one-line.review.md: EARNED_PASS [nit/open]
  praise.review.md: EARNED_PASS
  a-severity-among-praise.review.md: BLOCKED open_findings [major/open]
  a-severity-among-comments-not-posted.review.md: EARNED_PASS [minor/open]
  an-unknown-section.review.md: BLOCKED open_findings [major/open]
  an-unknown-section-among-the-details.review.md: BLOCKED open_findings [major/open]
  in-the-summary.comment.md: EARNED_PASS [nit/open]
  the-prompt-that-repeats-them.review.md: EARNED_PASS [nit/open]
  tool-output-in-an-entry.review.md: EARNED_PASS [nit/open]
  output-of-a-tool-is-context.review.md: EARNED_PASS
  praise-is-counted-and-is-no-finding.review.md: EARNED_PASS
  follow-ups.review.md: BLOCKED open_findings [major/open]
  an-unknown-title-with-no-count.review.md: BLOCKED open_findings [major/open]
  what-is-resolved.review.md: EARNED_PASS
  an-unknown-count-of-files.review.md: EARNED_PASS
listings:
  follow-ups.review.md: "cart/total.go:96 Follow-ups: Round after the tax."
