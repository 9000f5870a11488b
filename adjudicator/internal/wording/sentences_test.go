package wording

import (
	"regexp"
	"testing"

	"adjudicate/adjudicator/internal/fact"
	"adjudicate/adjudicator/internal/timeline"
	"adjudicate/schema"
)

func TestEveryFactHasASentenceWhoseBlanksAreFilled(t *testing.T) {
	w := writer{then: timeline.AsFetched(&schema.Snapshot{}, nil)}
	blanks := regexp.MustCompile(`\{(.*?)\}`)
	for kind := fact.None + 1; kind < fact.Kinds; kind++ {
		if sentences[kind] == "" {
			t.Errorf("the kind of fact after %q has no sentence", sentences[kind-1])
		}
		for _, blank := range blanks.FindAllStringSubmatch(sentences[kind], -1) {
			if w.fill(blank[1], fact.Of(kind)) == blank[1] {
				t.Errorf("nothing fills %s in %q", blank[0], sentences[kind])
			}
		}
	}
}
