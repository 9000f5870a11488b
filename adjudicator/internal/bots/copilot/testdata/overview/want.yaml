# Copilot's threads take their severity from the overview.
any_spelling: true
verdicts:
  high.txtar: BLOCKED open_findings [major/open]
  medium.txtar: EARNED_PASS [minor/open]
  low.txtar: EARNED_PASS [nit/open]
  a-full-address.txtar: EARNED_PASS [nit/open]
  an-id-that-only-begins-the-same.txtar: BLOCKED open_findings [major/open nit/open]
  a-word-of-its-own.txtar: EARNED_PASS [minor/open]
  a-priority-of-its-own.txtar: BLOCKED open_findings [blocker/open]
  a-nitpick.txtar: EARNED_PASS [nit/open]
  neither.txtar: BLOCKED open_findings [major/open]
  raised-in-a-later-round.txtar: BLOCKED open_findings [major/open]
  resolved-since.txtar: EARNED_PASS [major/fixed]
  resolved-since-with-the-count-first.txtar: EARNED_PASS [major/fixed]
  resolved-then-open-again.txtar: BLOCKED open_findings [major/open]
  a-verdict-whose-findings-are-settled.txtar: EARNED_PASS [minor/resolved]
