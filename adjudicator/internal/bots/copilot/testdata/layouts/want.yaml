# Copilot's review is a marker in each layout.
any_spelling: true
verdicts:
  a-new-heading-below-a-suppressed-comment.review.md: UNEARNED count_mismatch [minor/open]
  classic.review.md: EARNED_PASS
  its-heading-alone-in-another-case.review.md: EARNED_PASS
  its-sentence-alone.review.md: EARNED_PASS
  its-sentence-under-other-headings.review.md: EARNED_PASS
  on-an-earlier-commit.txtar: UNEARNED stale
  approval-recommended.review.md: EARNED_PASS
  ready-to-approve.review.md: EARNED_PASS
  approved.review.md: EARNED_PASS
  not-ready-to-approve.review.md: BLOCKED negative_verdict [major/open]
  changes-recommended.review.md: BLOCKED negative_verdict [major/open]
  changes-recommended-then-a-clean-run.txtar: EARNED_PASS
  a-closer-look.review.md: UNEARNED inconclusive
  a-person-is-needed.review.md: UNEARNED inconclusive
  an-unknown-verdict.review.md: UNEARNED unrecognized
  an-unknown-verdict-above-the-classic-sentence.review.md: UNEARNED unrecognized
  an-unknown-verdict-on-an-approval.txtar: UNEARNED unrecognized
  an-overview-with-no-verdict.review.md: UNEARNED unrecognized
  an-approval.txtar: EARNED_PASS
  an-approval-that-refuses.txtar: UNEARNED refused
  a-comment.comment.md: absent
  the-classic-sentence-in-a-quote.review.md: UNEARNED unrecognized
  an-unknown-verdict-in-the-later-layout.review.md: UNEARNED unrecognized
