# Further wording.
verdicts:
  an-overwritten-review-that-keeps-its-sentence.review.md: UNEARNED silent
