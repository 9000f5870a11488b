# Claude's checks and logins.
verdicts:
  a-job-named-only-claude.txtar: absent
  a-linked-job.txtar: BLOCKED check_failed
  the-tests-in-the-linked-run.txtar: EARNED_PASS
  a-running-job-named-like-another-bot.txtar: absent
  a-job-named-like-the-managed-check.txtar: UNEARNED green_only
  claude-approvals.txtar: UNEARNED green_only
  its-form-under-the-workflows-login.txtar: EARNED_PASS
  another-workflows-text.txtar: UNEARNED green_only
  the-workflows-login-with-no-policy.txtar: absent
  a-job-named-only-review.txtar: absent
  a-job-of-a-run-that-is-not-linked.txtar: UNEARNED stale
  a-linked-job-named-after-it-beside-the-tests.txtar: BLOCKED check_failed
  a-linked-job-named-review-beside-the-tests.txtar: BLOCKED check_failed
  a-linked-job-beside-another-run.txtar: BLOCKED check_failed
  a-thread-during-the-managed-check.txtar: UNEARNED green_only [nit/open]
  a-thread-during-claude-approvals.txtar: UNEARNED green_only [nit/open]
  a-workflow-that-forges-the-managed-check.txtar: UNEARNED green_only
  a-job-that-forges-it-under-its-app.txtar: UNEARNED green_only
  the-severity-line-in-another-check.txtar: UNEARNED green_only
  its-thread-under-the-workflows-login.txtar: BLOCKED open_findings [major/open]
  a-run-in-progress-under-the-workflows-login.txtar: UNEARNED running
  a-skip-under-the-workflows-login.txtar: UNEARNED skipped
  a-quoted-header-under-the-workflows-login.txtar: UNEARNED green_only
