# Codacy's check, summary and review.
any_spelling: true
verdicts:
  a-new-heading-below-a-doubt.review.md: UNEARNED count_mismatch [nit/open]
  a-breakdown-of-its-counts.txtar: EARNED_PASS
  remarks-on-the-whole-change.review.md: EARNED_PASS
  its-check.txtar: EARNED_PASS
  its-red-check.txtar: BLOCKED check_failed
  a-welcome.txtar: EARNED_PASS
  its-coverage-check.txtar: absent
  its-summary.txtar: EARNED_PASS
  not-up-to-standards.txtar: BLOCKED open_findings count_mismatch [major/open]
  high-issues-on-its-site.txtar: UNEARNED count_mismatch [minor/open nit/open]
  lesser-issues.txtar: EARNED_PASS
  the-newer-summary-is-clean.txtar: EARNED_PASS
  the-older-summary-was-rewritten.txtar: UNEARNED count_mismatch
  a-review-with-a-thread.txtar: EARNED_PASS [minor/open]
  outside-of-the-diff.txtar: BLOCKED open_findings [major/open nit/open]
  an-entry-is-missing.txtar: UNEARNED count_mismatch [nit/open]
  low-confidence.txtar: EARNED_PASS [nit/open nit/open]
  an-unknown-block-below-its-issues.txtar: UNEARNED count_mismatch
listings:
  a-review-with-a-thread.txtar: "cart/total.go:42 thread: The refund skips the tax."
  outside-of-the-diff.txtar: "cart/refund.go:9 outside of the diff: The refund skips the tax. | cart/rates.go:3 outside of the diff: Name the unit."
caveats:
  lesser-issues.txtar: "It says: 🟢 Issues 1 medium · 10 minor"
