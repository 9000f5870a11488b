# Copilot's refusals are told from degraded runs.
any_spelling: true
verdicts:
  quota.txtar: UNEARNED refused
  too-little-quota.txtar: UNEARNED refused
  nobody-to-bill.review.md: UNEARNED refused
  billing.review.md: UNEARNED refused
  files.review.md: UNEARNED refused
  lines.review.md: UNEARNED refused
  an-error.review.md: UNEARNED errored
  no-files.review.md: UNEARNED skipped
  no-files-under-the-heading.review.md: UNEARNED skipped
  an-overview-of-a-change-about-refusals.review.md: EARNED_PASS
  a-refusal-after-a-review.txtar: EARNED_PASS
  not-the-full-suite.review.md: EARNED_PASS
  a-late-start.review.md: EARNED_PASS
  a-lower-tier.review.md: EARNED_PASS
  a-running-check.txtar: UNEARNED running
  a-green-check.txtar: UNEARNED green_only
  a-red-check-with-no-words.txtar: BLOCKED check_failed
  a-pull-request-of-a-bot.review.md: UNEARNED skipped
caveats:
  a-degraded-run.review.md: "It says: Copilot was unable to run its full agentic suite in this review."
set_up:
  a-pull-request-of-a-bot.review.md: exempt.authors
