package importer

import (
	"adjudicate/cmd/internal/github"
	"adjudicate/cmd/internal/render"
	"adjudicate/schema"
)

func annotationOf(n node) schema.Annotation {
	return schema.Annotation{
		Level: github.AnnotationLevel(n.text("annotation_level")), Path: n.text("path"),
		Line: int(n.number("start_line", "location.start.line")), Title: n.text("title"), Message: n.text("message"),
	}
}

// checkOutputRead records a gap where the files lack the parts of a run in which a bot puts its findings.
func (b *builder) checkOutputRead(r *record, run schema.CheckRun) {
	inside := r.get("annotations")
	declared := int(r.number("output.annotations_count", "annotations.total_count"))
	switch {
	case !r.has("output.summary", "summary") || !r.has("output.text", "text"):
		b.addGap(schema.SurfaceCheckRuns, "%s lacks the output and annotations of its check runs", r.where())
	case len(run.Annotations) < declared:
		b.addGap(schema.SurfaceCheckRuns, "check run %q has %s, and the files hold %d", shortName(run.Name), render.Count(declared, "annotation"), len(run.Annotations))
	case !r.has("output.annotations_count") && (inside.isNull() || whyMayGoOn(&savedList{size: len(run.Annotations)}, node{}, pagingOf(inside)) != ""):
		b.addGap(schema.SurfaceCheckRuns, "%s may lack annotations of check run %q", r.where(), shortName(run.Name))
	}
}

// assignAnnotations gives each run its annotations. A REST list of them does not name its run: it
// goes to the run whose id is in its name, else to the only run that declares as many.
func (b *builder) assignAnnotations(runs []*record) map[*record][]node {
	annotations, byID, byCount := map[*record][]node{}, map[int64]*record{}, map[int][]*record{}
	for _, r := range runs {
		annotations[r] = r.get("annotations").items()
		if len(annotations[r]) == 0 {
			declared := int(r.number("output.annotations_count"))
			byID[r.id.number], byCount[declared] = r, append(byCount[declared], r)
		}
	}
	delete(byID, 0)
	seen := map[*record]map[schema.Annotation]*savedList{}
	for _, it := range b.items[kindAnnotation] {
		run := byID[idNamedBy(it.list.at)]
		if candidates := byCount[it.list.size]; run == nil && len(candidates) == 1 && idNamedBy(it.list.at) == 0 {
			run = candidates[0]
		}
		if run == nil {
			b.addLoss(schema.SurfaceCheckRuns, "%s has annotations of a check run that is not known; put the run's id in the file's name", it.list.at)
			continue
		}
		if seen[run] == nil {
			seen[run] = map[schema.Annotation]*savedList{}
		}
		key := annotationOf(it.node)
		if earlier := seen[run][key]; earlier == nil || earlier == it.list {
			seen[run][key], annotations[run] = it.list, append(annotations[run], it.node)
		}
	}
	return annotations
}
