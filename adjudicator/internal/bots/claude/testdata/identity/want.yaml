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
