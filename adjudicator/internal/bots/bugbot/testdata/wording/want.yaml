# Further wording.
verdicts:
  a-comment-in-a-reviews-form.txtar: absent
  an-overwritten-review-that-keeps-its-sentence.review.md: UNEARNED silent
