package members

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"

	"github.com/parlor/parlor/internal/protocol"
)

// stretch makes guessing dear for someone who has a copy of the store, and still lets a full list be saved within a second.
const stretch = 1000

// Digest stands for a key wherever the key would be kept.
type Digest string

// DigestOf reads a key as people type it. It gives no digest for what cannot be a key.
func DigestOf(typed string) Digest {
	key, ok := protocol.ParseKey(typed)
	if !ok {
		return ""
	}
	digest, _ := pbkdf2.Key(sha256.New, key, []byte("parlor member key"), stretch, 16) // which cannot fail with such sizes
	return Digest(hex.EncodeToString(digest))
}
