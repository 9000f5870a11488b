# Copilot's findings with no thread count.
any_spelling: true
verdicts:
  of-low-confidence.review.md: EARNED_PASS [minor/open minor/open]
  in-its-first-wording.review.md: EARNED_PASS [minor/open]
  a-nitpick.review.md: EARNED_PASS [nit/open]
  one-text-on-two-lines.review.md: EARNED_PASS [minor/open minor/open]
  repeated-in-a-later-round.txtar: EARNED_PASS [minor/open]
  a-later-clean-review.txtar: EARNED_PASS [minor/open]
  code-that-holds-a-fence.review.md: EARNED_PASS [minor/open minor/open]
  previously-missed-among-the-suppressed.review.md: EARNED_PASS [minor/open minor/open]
  previously-missed-by-itself.review.md: EARNED_PASS [minor/open]
  previously-missed-in-a-block.review.md: BLOCKED open_findings [major/open]
  previously-missed-with-the-count-first.review.md: EARNED_PASS [nit/open]
  previously-missed-then-resolved.txtar: EARNED_PASS [major/fixed]
  votes-in-a-cell.review.md: BLOCKED open_findings [blocker/open minor/open]
  votes-in-a-bullet.review.md: EARNED_PASS [nit/open]
  votes-as-code.review.md: EARNED_PASS
  the-same-words-in-the-overview.review.md: EARNED_PASS
places:
  a-suppressed-comment.review.md: cart/total.go:3 Round once.
  a-path-that-may-break.review.md: cart/total.go:3 Round once
  a-cell.review.md: a.go:0 It is slow.
