package adjudicator

import (
	"crypto/sha256"
	"encoding/hex"
)

// digest is the SHA-256 of some texts in a row, in hex.
func digest(texts ...string) string {
	hash := sha256.New()
	var buffer [1024]byte // spares a copy of each whole text
	for _, text := range texts {
		for text != "" {
			n := copy(buffer[:], text)
			hash.Write(buffer[:n])
			text = text[n:]
		}
	}
	return hex.EncodeToString(hash.Sum(buffer[:0]))
}
