# CodeRabbit's replies can only refuse.
any_spelling: true
verdicts:
  finished.txtar: UNEARNED silent
  already-reviewed.txtar: UNEARNED silent
  approved-in-chat.txtar: UNEARNED silent
  rate-limited.txtar: UNEARNED refused
  rate-limited-below-some-chat.txtar: UNEARNED refused
  fair-use.txtar: UNEARNED refused
  fair-use-to-the-asker.txtar: UNEARNED refused
  a-limit-on-chat.txtar: UNEARNED silent
  chat-about-limits.txtar: UNEARNED silent
  the-limit-later-in-a-callout.comment.md: UNEARNED refused
  the-limit-later-in-the-first-paragraph.comment.md: UNEARNED refused
