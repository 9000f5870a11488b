// Package bots holds the catalogue of the built-in reviewers.
package bots

import "adjudicate/adjudicator/internal/reading"

// All lists the built-in reviewers.
func All() reading.Catalogue { return reading.BuiltIn() }
