# Cursor's other products are not Bugbot.
verdicts:
  an-approval.txtar: absent
  an-automation.review.md: absent
  an-agents-notes.review.md: absent
  an-agent-that-quotes-it.review.md: absent
  an-agents-own-limit.comment.md: absent
  a-word-on-the-plan.review.md: absent
  the-autofix-check.txtar: absent
