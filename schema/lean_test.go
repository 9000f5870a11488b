package schema

import (
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/go-json-experiment/json"
)

// Each member of the frozen snapshots gets each odd value in turn, and each object an unknown member.
func TestTheLeanSchemaAndTheWholeOneAgreeOnEachFile(t *testing.T) {
	odd := list{nil, true, -1, 3, 1.5, "", "text", "2026-02-30T10:00:00Z", "2026-01-01T10:00:00+24:00", "2026-01-01T1:00:00Z", list{}, list{nil}, object{}}
	policy, err := DecodePolicy([]byte(`reviewers: [{name: acme, login: acme, messages: [{opens: done, means: finished}]}]`))
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{"../golden/v1/snapshot.json", "../golden/v2/snapshot.json"} {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		frozen, _ := DecodeSnapshot(file)
		frozen.Policy = policy
		file, _ = EncodeSnapshot(frozen)
		doc, _ := readJSON(file)
		if err := json.Unmarshal(file, &snapshotFile{}, json.RejectUnknownMembers(true)); err != nil {
			t.Fatalf("%s, as it would be written, needs the whole schema: %v", path, err)
		}
		eachObject(doc.root, func(members object) {
			try := func(name string, value untyped) {
				old, had := members[name]
				members[name] = value
				if err := leanDiffers(doc.root); err != nil {
					t.Errorf("%s with %s: %v: %v", path, name, value, err)
				}
				if members[name] = old; !had {
					delete(members, name)
				}
			}
			for name := range members {
				for _, value := range odd {
					try(name, value)
				}
			}
			try("unknown", "text")
		})
	}
}

func leanDiffers(root untyped) error {
	text, _ := json.Marshal(root)
	doc, _ := readJSON(text)
	lean, leanErr := decodeSnapshotFile(doc)
	whole, wholeErr := decode[snapshotFile](doc, snapshotValidator(), SnapshotVersion)
	if !reflect.DeepEqual(leanErr, wholeErr) || wholeErr == nil && !reflect.DeepEqual(lean, whole) {
		return fmt.Errorf("the two read it differently, and say %w and %w", leanErr, wholeErr)
	}
	return nil
}

func eachObject(value untyped, visit func(object)) {
	switch value := value.(type) {
	case object:
		visit(value)
		for _, member := range value {
			eachObject(member, visit)
		}
	case list:
		for _, item := range value {
			eachObject(item, visit)
		}
	}
}
