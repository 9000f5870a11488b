package main

import (
	"reflect"
	"testing"

	"adjudicate/adjudicator"
	"adjudicate/schema"
)

// A program written against a release may compare these with ==, or use them as the keys of a map.
func TestReleasedTypesStayComparable(t *testing.T) {
	for _, value := range []any{
		schema.Actor{}, schema.Annotation{}, schema.App{}, schema.Attestation{}, schema.BaseCheck{}, schema.Check{}, schema.CheckedPlaces{},
		schema.Commit{}, schema.Edit{}, schema.Error{}, schema.Event{}, schema.Exemption{}, schema.File{}, schema.FileRef{}, schema.Finding{},
		schema.Hold{}, schema.Marker{}, schema.Reaction{}, schema.Reason{}, schema.RequiredCheck{}, schema.Response{}, schema.ReviewerCheck{},
		schema.ReviewerReview{}, schema.SetAside{}, schema.Status{}, schema.WorkflowRun{}, adjudicator.CauseInfo{},
	} {
		if !reflect.TypeOf(value).Comparable() {
			t.Errorf("%T can no longer be compared", value)
		}
	}
}
