verdicts:
  a-reply-during-its-run.txtar: EARNED_PASS [major/fixed]
  a-reply-before-its-run.txtar: UNEARNED stale [major/fixed]
  a-reply-after-its-run.txtar: UNEARNED stale [major/fixed]
  a-reply-during-a-failed-run.txtar: BLOCKED check_failed stale [major/fixed]
  a-reply-of-the-coding-agent.txtar: BLOCKED open_findings stale [major/open]
  a-reply-with-no-run-on-a-head-that-never-moved.txtar: BLOCKED open_findings green_only [major/open]
