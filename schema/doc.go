// Package schema defines the snapshot, the policy and the result: their JSON Schemas, their Go
// types, and the reading of files into those types.
//
// Every file is validated against the embedded schema before it is decoded, so a value that
// comes out of [DecodeSnapshot] or [DecodePolicy] has the documented shape.
package schema

// The newest format versions that this package reads, and the ones that it writes.
const (
	// Version is that of the policy and the result.
	Version = 1
	// SnapshotVersion is that of the snapshot.
	SnapshotVersion = 2
)

// Limits on input. A larger or deeper file is refused before it is validated.
const (
	MaxBytes = 64 << 20
	MaxDepth = 64
)
