package importer

import (
	"fmt"
	"strings"
)

// place is a spot in a file, with what the objects around it say of everything inside them.
type place struct {
	file   *source
	path   string
	name   string // of the nearest member
	commit string
	// around holds members that an item inherits, such as the app of its check suite.
	around node
	// partial says why a list here cannot be all that there is of its kind.
	partial string
}

func (p place) member(name string) place {
	p.path, p.name = strings.TrimPrefix(p.path+"."+shortName(name), "."), name
	return p
}

func (p place) element(index int) place {
	p.path = fmt.Sprintf("%s[%d]", p.path, index)
	return p
}

func (p place) String() string {
	if p.path == "" {
		return p.file.name
	}
	return p.file.name + " at " + p.path
}
