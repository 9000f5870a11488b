// Package fact has a type for everything that a result says in words: the detail of a reason or a hold, why a
// finding has its status, and each caveat. The steps decide on facts, and only package wording makes sentences of them.
package fact

import (
	"adjudicate/schema"
)

// Fact is one thing that is so. Its kind says which of the other members it uses.
type Fact struct {
	Kind Kind
	// Name is that of an account, a check or a branch, and Names holds several such or some patterns.
	Name  string
	Names []string
	// Commit is the commit that it is about, and Other a second one.
	Commit, Other string
	// Words are somebody else's, such as a reply or a state of GitHub's.
	Words         string
	Count, Needed int
	Conclusion    schema.Conclusion
	Surfaces      []schema.Surface
}

// Kind says which fact it is.
type Kind int

// Of makes a fact that needs no other member.
func Of(kind Kind) Fact { return Fact{Kind: kind} }

// About makes a fact about an account, a check or a branch.
func About(kind Kind, name string) Fact { return Fact{Kind: kind, Name: name} }

// IsNone reports whether this is the zero fact, which stands for nothing to say.
func (f Fact) IsNone() bool { return f.Kind == None }
