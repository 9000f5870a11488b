# Sonar's check and comment.
any_spelling: true
verdicts:
  its-check.txtar: EARNED_PASS
  its-comment.txtar: EARNED_PASS
  a-revision-is-no-commit.comment.md: UNEARNED stale
  passed-with-issues.txtar: EARNED_PASS
  failed-in-both-places.txtar: BLOCKED negative_verdict check_failed [major/open]
  failed-in-its-check.txtar: BLOCKED negative_verdict check_failed [major/open]
  a-failed-analysis.txtar: UNEARNED errored
  a-failed-analysis.comment.md: UNEARNED errored
  the-job-that-sends-the-code.txtar: absent
listings:
  failed-in-both-places.txtar: ":0 verdict: Quality Gate failed: Failed conditions 9.1% Duplication on New Code (required ≤ 3%)"
caveats:
  its-check.txtar: ""
  passed-with-issues.txtar: "It says: 10 New issues | It says: 2 Security Hotspots"
set_up:
  a-failed-analysis.txtar: "limit of lines"
