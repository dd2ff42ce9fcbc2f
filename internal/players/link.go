package players

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/timing"
)

// stretch makes each guess at a code cost about a millisecond to someone who has a copy of the store.
const stretch = 10_000

var linkLife = timing.Settable("link", 5*time.Minute)

// ErrBadLink refuses a code that is not that of a link.
var ErrBadLink = protocol.BadLink.Errorf("that code is wrong, has been used, or is over 5 minutes old; get a new one on your other device")

// Identity is what makes a device a player's.
type Identity struct {
	Token string `json:"token"`
	Name  string `json:"name"`
}

// lock gives the key of a code's document, and the cipher of what it holds. The store has neither the code nor the token.
func lock(code string) (key string, seal cipher.AEAD) {
	secret, _ := pbkdf2.Key(sha256.New, code, []byte("parlor link code"), stretch, 32) // none of these can fail with such sizes
	block, _ := aes.NewCipher(secret)
	seal, _ = cipher.NewGCMWithRandomNonce(block)
	name := sha256.Sum256(secret)
	return "link:" + hex.EncodeToString(name[:16]), seal
}

// linksIndex has, for each of a player's codes, when it was made and its key.
func linksIndex(player string) string { return "links:" + documents.Alias(player) }

// Link gives a code with which one other device can become this player.
func (p *Players) Link(player string, who Identity) (code string, err error) {
	code = protocol.NewLinkCode()
	key, seal := lock(code)
	return code, p.store.Write(store.Batch{
		Documents: []store.Document{{Key: key, Data: seal.Seal(nil, nil, protocol.Encode(who), nil), Life: linkLife}},
		Add:       []store.Line{{Index: linksIndex(player), Text: store.Stamp(p.store.Now()) + key, Life: linkLife}},
	})
}

func (p *Players) eraseLinks(mark erasure.Mark) error {
	return documents.Each(p.store, linksIndex(mark.Player), func(lines []string) error {
		gone := store.Batch{Lazy: true}
		for _, line := range lines {
			if made, key := store.CutStamp(line); made <= mark.At {
				gone.Documents = append(gone.Documents, store.Document{Key: key, Overwrite: true})
			}
		}
		return p.store.Write(gone)
	})
}

// Redeem gives a code's player, and the way to use the code up, which only one caller can.
func (p *Players) Redeem(typed string) (who Identity, use func() error, err error) {
	code, ok := protocol.ParseLinkCode(typed)
	if !ok {
		return who, nil, ErrBadLink
	}
	key, seal := lock(code)
	stored, err := p.store.Get(key)
	if err != nil {
		return who, nil, err
	}
	opened, err := seal.Open(nil, nil, stored[0], nil)
	if err != nil {
		return who, nil, ErrBadLink
	}
	use = func() error {
		if err := p.store.Write(store.Batch{Documents: []store.Document{{Key: key, Old: stored[0]}}}); !errors.Is(err, store.ErrChanged) {
			return err
		}
		return ErrBadLink
	}
	return who, use, json.Unmarshal(opened, &who)
}
