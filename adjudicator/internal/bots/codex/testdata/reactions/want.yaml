# Codex's reactions count where it wrote no summary.
verdicts:
  a-thumbs-up.txtar: EARNED_PASS
  a-thumbs-up-after-a-push.txtar: UNEARNED stale
  a-thumbs-up-beside-a-summary.txtar: UNEARNED silent
  eyes.txtar: UNEARNED running
  eyes-after-a-result.txtar: UNEARNED running
  eyes-before-a-result.txtar: EARNED_PASS
  eyes-before-a-thumbs-up.txtar: EARNED_PASS
  eyes-before-a-result-and-an-older-thread.txtar: EARNED_PASS [minor/open]
