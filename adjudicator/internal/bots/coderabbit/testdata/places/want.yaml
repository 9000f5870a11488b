# CodeRabbit's findings keep their title and place.
places:
  an-analysis-above-the-title.txtar: cart/total.go:42 Round once.
  a-glob-in-the-title.txtar: cart/total.go:42 Drop src/**/*.vue here.
  an-overflow-group.review.md: pkg/__init__.py:3 Round once.
  a-flat-entry-with-a-shortened-title.review.md: cart/total.go:3 Round once, at the end.
