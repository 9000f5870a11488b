// Package cause holds the one table of causes: what each means, what it implies, and what changes it.
package cause

import (
	"slices"

	"adjudicate/schema"
)

// Trait is something that a cause implies. Traits can be joined with |.
type Trait uint

// The traits. The adjudicator exports most of them, and says there what each means.
const (
	Declines Trait = 1 << iota
	Unfinished
	MayPassByItself
	LacksEvidence
	WantsAPass
	AsksAgain
	// NeedsAPerson is for a bot's cause that only a person's review lifts.
	NeedsAPerson
	// Notice is for a cause that a bot's message can mean in place of a review, and Reservation for one that a finished review can.
	Notice
	Reservation
)

// Info is one row of the table.
type Info struct {
	Cause                  schema.Cause
	Blocks, Unearns, Holds bool
	Traits                 Trait
	Meaning                string
	Action                 schema.Action
	NextStep, SetUp        string
}

// All lists the rows in the order of [Rank].
func All() []Info { return slices.Clone(table) }

// Rank orders a reviewer's reasons, the deciding one first. It is -1 for an unknown cause.
func Rank(c schema.Cause) int {
	for i := range table {
		if table[i].Cause == c {
			return i
		}
	}
	return -1
}

// Of looks a cause up. The row of an unknown one is empty.
func Of(c schema.Cause) Info {
	if i := Rank(c); i >= 0 {
		return table[i]
	}
	return Info{}
}

// Has reports whether a cause has any of some traits.
func Has(c schema.Cause, traits Trait) bool { return Of(c).Traits&traits != 0 }

// With lists the causes that have any of some traits.
func With(traits Trait) []schema.Cause {
	var list []schema.Cause
	for i := range table {
		if table[i].Traits&traits != 0 {
			list = append(list, table[i].Cause)
		}
	}
	return list
}
